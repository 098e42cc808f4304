import type { JSX, RefObject } from "preact";
import { useCell } from "../../core/cell";
import { Icon } from "../../parts/icon";
import { crawlHref, siteOf } from "../../parts/links";
import type { CrawlProps } from "../run/props";
import { pickedColumns } from "./column-picker";
import { COLUMNS, type Column, DEFAULT_COLUMNS, PAGE_SORTS } from "./columns";
import type { Ranges } from "./ranges";

interface Props extends CrawlProps {
  list: Ranges;
  range: { from: number; to: number };
  body: RefObject<HTMLTableSectionElement | null>;
  sort: string;
  isFalling: boolean;
  onSort(sort: string, isFalling: boolean): void;
}

function stepThroughRows(event: KeyboardEvent): void {
  const row = (event.target as Element).closest("tr");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  const link = next?.querySelector("a");
  if (!link) return;
  event.preventDefault();
  link.focus({ preventScroll: true });
  link.scrollIntoView({ block: "nearest" });
}

const spacer = (rows: number): JSX.Element | false =>
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a row takes no focus
  rows > 0 && <tr aria-hidden="true" style={{ height: `calc(var(--row) * ${rows})` }} />;

/** Only the rows near the window exist. Two empty rows stand for the others, so the page itself scrolls. */
export function PageTable({ crawl, list, range, body, sort, isFalling, onSort }: Props): JSX.Element {
  const total = list.head?.total ?? 0;
  const [from, to] = [Math.min(range.from, total), Math.min(range.to, total)];
  const [site, isRanked] = [siteOf(crawl), crawl.summary !== null];
  const picked = useCell(pickedColumns);
  const names = (isRanked && picked) || DEFAULT_COLUMNS;
  const columns = COLUMNS.filter(
    ({ name, isRank }) => (names.includes(name) || name === sort) && (isRanked || !isRank),
  );
  // A phone has room for one figure: the one that the list is sorted by.
  const figure = /^(crawl|url|title)$/.test(sort) ? "standing" : sort;
  const classOf = ({ name, isNumber }: Column): string =>
    [`col-${name}`, isNumber ? "col-number" : "col-text", name === figure ? "chosen" : ""].join(" ");

  function heading(column: Column): JSX.Element {
    const { name, label } = column;
    const isSorted = name === sort;
    return (
      <th
        key={name}
        scope="col"
        class={classOf(column)}
        aria-sort={isSorted ? (isFalling ? "descending" : "ascending") : undefined}
      >
        {!PAGE_SORTS.includes(name) || !isRanked ? (
          label
        ) : (
          <button type="button" onClick={() => onSort(name, isSorted ? !isFalling : !!column.isFalling)}>
            {label}
            {isSorted && <Icon name={isFalling ? "down" : "up"} />}
          </button>
        )}
      </th>
    );
  }

  function line(index: number): JSX.Element {
    const row = list.rowAt(index);
    return (
      <tr key={index} aria-rowindex={index + 2} class={row ? "" : "pending"}>
        {columns.map((column) => (
          <td key={column.name} class={classOf(column)}>
            {row && column.name === "url" ? (
              <a href={crawlHref(crawl.id, "page", { url: row.url })} title={row.url}>
                {column.cell(row, site)}
              </a>
            ) : (
              row && column.cell(row, site)
            )}
          </td>
        ))}
      </tr>
    );
  }

  return (
    <table
      class={`card pages ${names === picked ? "picked" : ""}`}
      aria-label="Pages"
      aria-rowcount={total + 1}
      aria-busy={list.isStale}
      onKeyDown={stepThroughRows}
    >
      <thead>
        <tr aria-rowindex={1}>{columns.map(heading)}</tr>
      </thead>
      <tbody ref={body}>
        {spacer(from)}
        {Array.from({ length: to - from }, (_, at) => line(from + at))}
        {spacer(total - to)}
      </tbody>
    </table>
  );
}
