import type { Evidence } from "../../model/audit";
import { counted, grouped } from "../../model/wording";
import { originOf } from "../../web/url";
import { clip, readable } from "../escape";
import { html, type Markup } from "./markup";

const SHOWN = 25;
/** The style sheet hides further rows in print. */
export const PRINTED = 3;

/** Shows a URL, as a link only if it is http(s). A URL of the crawled site is shown as its path. */
export function link(url: string, origin: string): Markup {
  const label = clip(readable(originOf(url) === origin ? url.slice(origin.length) : url), 160);
  return /^https?:\/\//.test(url) ? html`<a href="${url}" rel="noreferrer">${label}</a>` : html`${label}`;
}

function row({ url, value, target, anchor }: Evidence, origin: string, hasValues: boolean): Markup {
  const leads = target && html`<span>→ ${link(target, origin)}${anchor && html` <q>${clip(anchor, 100)}</q>`}</span>`;
  const found = html`<td>${value !== target && clip(value, 300)}${leads}</td>`;
  return html`<tr><td>${link(url, origin)}</td>${hasValues && found}</tr>\n`;
}

/** Lists the cases, and says how many of `total` are left out. That number differs between screen and print. */
export function evidenceTable(evidence: Evidence[], total: number, origin: string): Markup | null {
  if (!evidence.length) return null;
  const shown = evidence.slice(0, SHOWN);
  const hasValues = shown.some(({ value, target }) => value || target);
  const rest = (medium: string, rows: number): Markup | false =>
    total > rows && html`<p class="more ${medium}">The first ${grouped(rows)} of ${counted(total, "case")}.</p>`;
  return html`<table class="evidence"><thead><tr><th>Where</th>${hasValues && html`<th>What was found</th>`}</tr></thead>
<tbody>${shown.map((item) => row(item, origin, hasValues))}</tbody></table>
${rest("on-screen", shown.length)}${rest("on-paper", Math.min(PRINTED, shown.length))}`;
}
