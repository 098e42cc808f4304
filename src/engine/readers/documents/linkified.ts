import { LinkifyIt } from "linkify-it";
import { escapeXml } from "../../../export/escape";

const finder = new LinkifyIt({ fuzzyLink: false, fuzzyEmail: false });

/** Text as HTML, in which each whole URL is a link. */
export function linkified(text: string): string {
  let [html, from] = ["", 0];
  for (const { index, lastIndex, url, raw } of (text.includes("://") && finder.match(text)) || []) {
    html += `${escapeXml(text.slice(from, index))}<a href="${escapeXml(url)}">${escapeXml(raw)}</a>`;
    from = lastIndex;
  }
  return html + escapeXml(text.slice(from));
}
