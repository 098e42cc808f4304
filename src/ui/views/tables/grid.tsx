import type { JSX, RefObject } from "preact";
import type { ColumnDescription } from "../../../model/schemas/tables";
import { Icon } from "../../parts/icon";
import type { CrawlProps } from "../run/props";
import { cellOf } from "./cells";
import type { Ranges } from "./ranges";

interface Props extends CrawlProps {
  label: string;
  columns: ColumnDescription[];
  list: Ranges;
  /** The list's rows that the grid stands for, and those of them that are near the window. */
  part: { from: number; to: number };
  near: { from: number; to: number };
  body: RefObject<HTMLTableSectionElement | null>;
  sort: string | undefined;
  isFalling: boolean;
  onSort(column: ColumnDescription): void;
}

/** Columns of free text share the room that is left, and each gets at least this many pixels. */
const LEAST_TEXT_WIDTH = 150;
/** Text that is short although it has no fixed values. */
const SHORT_TEXTS = ["rel", "language", "contentType"];

/** A column's width in pixels, or null if it takes what is left. Rows come and go, so their text cannot decide it. */
function widthOf({ name, label, type, values }: ColumnDescription): number | null {
  const characters = SHORT_TEXTS.includes(name) ? 11 : values && Math.max(...values.map((value) => value.length));
  if (!characters && type !== "number" && type !== "boolean") return null;
  return Math.max(label.length * 7 + 38, Math.min(characters ?? 7, name === "pageType" ? 9 : 24) * 7.5 + 24);
}

/** The arrow keys go to the link above or below. */
function stepThroughRows(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest("td");
  const row = cell?.parentElement;
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  const link = next?.children[cell!.cellIndex]?.querySelector("a") ?? next?.querySelector("a");
  if (!link) return;
  event.preventDefault();
  link.focus({ preventScroll: true });
  link.scrollIntoView({ block: "nearest" });
}

const spacer = (rows: number): JSX.Element | false =>
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a row takes no focus
  rows > 0 && <tr aria-hidden="true" style={{ height: `calc(var(--row) * ${rows})` }} />;

/** Only the rows near the window exist. Two empty rows stand for the others, so the page itself scrolls. */
export function Grid({ crawl, label, columns, list, part, near, body, sort, isFalling, onSort }: Props): JSX.Element {
  const [from, to] = [Math.min(near.from, part.to), Math.min(near.to, part.to)];
  // On a narrow screen a row has three lines: one for each of the first two texts, and one for all the rest.
  // That one has no room for every cell, so the status and the sorted column lead it.
  const texts = columns.filter((column) => widthOf(column) === null);
  const classOf = (column: ColumnDescription): string =>
    [
      `type-${column.type}`,
      texts.includes(column) && (texts.indexOf(column) < 2 ? "line" : "text"),
      [sort, "status"].includes(column.name) && "leading",
    ]
      .filter(Boolean)
      .join(" ");

  function heading(column: ColumnDescription): JSX.Element {
    const [isSorted, width] = [column.name === sort, widthOf(column)];
    return (
      <th
        key={column.name}
        scope="col"
        class={classOf(column)}
        style={width ? { width: `${width}px` } : undefined}
        aria-sort={isSorted ? (isFalling ? "descending" : "ascending") : undefined}
      >
        <button type="button" title={column.description} onClick={() => onSort(column)}>
          <span class="clip">{column.label}</span>
          {isSorted && <Icon name={isFalling ? "down" : "up"} />}
        </button>
      </th>
    );
  }

  function line(index: number): JSX.Element {
    const row = list.rowAt(index);
    return (
      <tr key={index} aria-rowindex={index + 2} class={row ? "" : "pending"}>
        {columns.map((column) => (
          <td key={column.name} class={classOf(column)} data-label={column.label}>
            {row && cellOf(crawl, column, row[column.name])}
          </td>
        ))}
      </tr>
    );
  }

  const leastWidth = columns.reduce((sum, column) => sum + (widthOf(column) ?? LEAST_TEXT_WIDTH), 0);
  return (
    <table
      class="card grid"
      style={{ "--least-width": `${leastWidth}px` }}
      aria-label={label}
      aria-rowcount={list.total! + 1}
      aria-busy={list.isStale}
      onKeyDown={stepThroughRows}
    >
      <thead>
        <tr aria-rowindex={1}>{columns.map(heading)}</tr>
      </thead>
      <tbody ref={body}>
        {spacer(from - part.from)}
        {Array.from({ length: to - from }, (_, at) => line(from + at))}
        {spacer(part.to - to)}
      </tbody>
    </table>
  );
}
