import type { PageSpeedResult } from "../../model/checks";
import { grouped } from "../../model/wording";
import { link } from "./evidence";
import { html, type Markup } from "./markup";

function row({ url, pages, measures, error }: PageSpeedResult, origin: string): Markup {
  const lcp = measures?.lcp ? `${(measures.lcp.ms / 1000).toFixed(1)} s` : "not measured";
  const result = measures
    ? html`<td>${measures.score ?? "not measured"}</td><td>${lcp}</td>`
    : html`<td colspan="2">The test failed. ${error}</td>`;
  return html`<tr><td>${link(url, origin)}</td><td>${grouped(pages)}</td>${result}</tr>\n`;
}

export function pageSpeed(results: PageSpeedResult[] | null, origin: string): Markup | null {
  if (!results?.length) return null;
  return html`<section id="pagespeed"><h2>Loading speed</h2>
<p class="lead">Google's PageSpeed Insights tested one page of each template.</p>
<table><thead><tr><th>Page</th><th>Pages like it</th><th>Score</th><th>Largest paint</th></tr></thead>
<tbody>${results.map((result) => row(result, origin))}</tbody></table></section>\n`;
}
