import { codeAt } from "../text";

/** How much of a unit's text is looked at. */
export const SAMPLE = 120;

/** 3 for the end of a sentence, 2 for a colon, 1 for an ellipsis. */
function endingOf(text: string): number {
  let at = text.length - 1;
  while (at > 0 && (text.charCodeAt(at) <= 32 || "\"'”’»“)\u00a0\u2028".includes(text[at]!))) at--;
  const last = text[at]!;
  if (last === "…" || last === "]" || (last === "." && text[at - 1] === ".")) return 1;
  return ".!?。！？".includes(last) ? 3 : last === ":" ? 2 : 0;
}

/** Writes six columns on the signs in a text. */
export function textFeatures(row: Float32Array, from: number, text: string): void {
  let digits = 0;
  let capitals = 0;
  let commas = 0;
  let signs = 0;
  let prices = 0;
  const length = Math.min(text.length, SAMPLE);
  for (let at = 0; at < length; at++) {
    const code = codeAt(text, at);
    if (code >= 97 && code <= 122) continue;
    if (code >= 48 && code <= 57) digits++;
    else if (code >= 65 && code <= 90) capitals++;
    else if (code === 44 || code === 0xff0c || code === 0x3001) commas++;
    else if (code === 36 || code === 0xa3 || code === 0x20ac) prices++;
    else if (code === 124 || code === 47 || code === 64 || code === 0xb7 || code === 0xbb || code === 0x2022) signs++;
  }
  row[from] = digits / length;
  row[from + 1] = capitals / length;
  row[from + 2] = commas;
  row[from + 3] = signs;
  row[from + 4] = prices;
  row[from + 5] = endingOf(text);
}
