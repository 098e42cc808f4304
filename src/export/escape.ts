const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Escapes text for XML or HTML, also inside a quoted attribute. Characters that XML forbids become U+FFFD. */
export const escapeXml = (text: string): string =>
  text.replace(/[&<>"'\uFFFE\uFFFF\p{Cs}]|[^\P{Cc}\t\n\r]/gu, (character) => ENTITIES[character] ?? "\uFFFD");

/** Replaces each run of white space and control characters with one space. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Escapes text for a markdown heading or link, or for anywhere but the start of a line. */
export const escapeMarkdown = (text: string): string =>
  oneLine(text).replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|#$/gu, "\\$&");

/** Escapes the characters of a URL that would end a markdown link. */
export const markdownUrl = (url: string): string =>
  url.replace(/[\s\p{Cc}()<>\\]/gu, (character) => ({ "(": "%28", ")": "%29" })[character] ?? encodeURI(character));

/** Cuts text to `length` UTF-16 units, with an ellipsis where it was cut. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** Decodes a part of a URL for display. If an escape is broken, the part stays as it is. */
export function readable(part: string): string {
  try {
    return part.includes("%") ? decodeURI(part) : part;
  } catch {
    return part;
  }
}
