import { completenessNotice } from "../model/completeness";
import type { Summary } from "../model/export";
import { escapeMarkdown, escapeXml, oneLine } from "./escape";

// Whoever is sent a file cannot see its crawl, so the file itself must say when it is partial.
// Each of these functions gives an empty string for a whole result.

export const partialText = ({ completeness }: Summary): string =>
  oneLine(completenessNotice(completeness) ?? "").replaceAll("`", "");

export function partialMarkdown(summary: Summary): string {
  const text = partialText(summary);
  return text && `${escapeMarkdown(text)}\n`;
}

export function partialXmlComment(summary: Summary): string {
  const text = partialText(summary);
  // Two hyphens in a row, as in an xn-- host name, are not allowed in a comment.
  return text && `<!-- ${escapeXml(text).replace(/-(?=-)/g, "- ")} -->\n`;
}
