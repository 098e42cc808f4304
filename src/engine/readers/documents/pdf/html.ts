// Writes the blocks of a PDF as HTML.
import { escapeXml } from "../../../../export/escape";
import type { Converted } from "../converter";
import { Lists } from "../lists";
import { type Block, isItem } from "./blocks";
import { BULLET, ITEM_NUMBER, type Line } from "./lines";
import { Prose } from "./prose";
import type { Table } from "./tables";

/** Indents and blank lines are only places on the page, so they are put back. */
function codeHtml(lines: Line[]): string {
  const left = lines.reduce((least, { x }) => Math.min(least, x), Number.POSITIVE_INFINITY);
  const text = lines.map(({ text, x, right, y, size }, at) => {
    const indent = Math.min(80, Math.round(((x - left) * text.length) / (right - x || 1)));
    const isAfterBlank = at > 0 && y - lines[at - 1]!.y > 1.9 * size;
    return (isAfterBlank ? "\n" : "") + " ".repeat(Math.max(0, indent)) + text;
  });
  return `<pre>${escapeXml(text.join("\n"))}</pre>`;
}

function tableHtml(table: Table, prose: Prose): string {
  const rows = table.map((cells, at) => {
    const tag = at === 0 ? "th" : "td";
    return `<tr>${cells.map((cell) => `<${tag}>${prose.html(cell)}</${tag}>`).join("")}</tr>`;
  });
  return `<table>${rows.join("")}</table>`;
}

function blockHtml({ kind, lines, table, level }: Block, prose: Prose): string {
  if (table) return tableHtml(table, prose);
  if (kind === "code") return codeHtml(lines);
  if (level) return `<h${Math.min(level, 6)}>${prose.html(lines)}</h${Math.min(level, 6)}>`;
  return `<p>${prose.html(lines, { keepsBreaks: true })}</p>`;
}

export function htmlOf(blocks: Block[]): Pick<Converted, "html" | "pages"> {
  const prose = new Prose(blocks.flatMap(({ lines }) => lines));
  const lists = new Lists();
  const pages: number[] = [];
  let html = "";
  for (const block of blocks) {
    const line = block.lines[0]!;
    // A lone bullet gives no markdown. Two rules with nothing between them would become one, and shift the page numbers.
    const hasText = block.lines.some(({ text }) => /[\p{L}\p{N}]/u.test(text));
    if (hasText && line.page !== pages.at(-1)) html += pages.push(line.page) > 1 ? `${lists.close()}<hr>` : "";
    if (block.kind === "text" && !block.level && isItem(line)) {
      const [marker, number] = ITEM_NUMBER.exec(line.text) ?? BULLET.exec(line.text) ?? [""];
      html += lists.item(line.x, number ? Number(number) : null, 0.7 * line.size);
      html += prose.html(block.lines, { marker: marker.length });
    } else {
      // A block that is indented past an item's bullet belongs to the item. The indent of a first line does not count.
      const indent = Math.min(line.x, block.lines[1]?.x ?? line.x) - 0.5 * line.size;
      html += (block.level || block.table ? lists.close() : lists.close(indent)) + blockHtml(block, prose);
    }
  }
  return { html: html + lists.close(), pages };
}
