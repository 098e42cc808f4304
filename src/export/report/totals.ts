import { grouped } from "../../model/wording";
import type { ExportSource } from "../../tables/source";
import { html, type Markup } from "./markup";

/** How many rows each of the crawl's tables has. A crawl by version 0.1.0 did not count its links, images and redirects. */
export function totals({ summary, audit }: ExportSource): Markup {
  const rows = {
    Pages: summary.fetchedPages,
    "Other URLs": summary.knownUrls - summary.fetchedPages,
    Links: summary.totalLinks,
    Images: summary.totalImages,
    Redirects: summary.totalRedirects,
    Cases: audit?.findings.reduce((sum, { count }) => sum + count, 0),
  };
  return html`<dl class="totals">${Object.entries(rows).map(
    ([label, total]) => total !== undefined && html`<div><dt>${label}</dt><dd>${grouped(total)}</dd></div>`,
  )}</dl>`;
}
