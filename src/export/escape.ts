const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Text for XML or HTML, also inside a quoted attribute. Characters that XML forbids become U+FFFD. */
export const escapeXml = (text: string): string =>
  text.replace(/[&<>"'\uFFFE\uFFFF\p{Cs}]|[^\P{Cc}\t\n\r]/gu, (character) => ENTITIES[character] ?? "\uFFFD");

/** Without line breaks and control characters. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Text that stays text inside a markdown heading or link, or later in a line. */
export const escapeMarkdown = (text: string): string =>
  oneLine(text).replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|#$/gu, "\\$&");

/** A URL that cannot end the markdown link that holds it. */
export const markdownUrl = (url: string): string =>
  url.replace(/[\s\p{Cc}()<>\\]/gu, (character) => ({ "(": "%28", ")": "%29" })[character] ?? encodeURI(character));

/** At most `length` UTF-16 units, with an ellipsis where it was cut. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** A part of a URL as people read it. Broken escapes stay as they are. */
export function readable(part: string): string {
  try {
    return part.includes("%") ? decodeURI(part) : part;
  } catch {
    return part;
  }
}
