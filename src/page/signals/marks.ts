import type { Mark, Signals } from "../../model/signals";
import type { Attributes } from "../attributes";

export const excerpt = (text: string, most = 120): string =>
  text.slice(0, most).replace(/\s+/g, " ").trim().toWellFormed() + (text.length > most ? "…" : "");

/** A start tag, with those of the named attributes that it has. */
export function tag(name: string, attributes: Attributes, ...shown: string[]): string {
  const pairs = shown.filter((key) => attributes.has(key)).map((key) => ` ${key}="${attributes.get(key)}"`);
  return `<${name}${pairs.join("")}>`;
}

/** Each case of these needs its own correction, so a fault in the site's menu must not hide one in the text. */
const LISTED = new Set<Mark>([
  "malformedLink",
  "uncrawlableLink",
  "localLink",
  "stagingLink",
  "hiddenLink",
  "httpLink",
  "badContactLink",
  "unnamedLink",
  "genericLink",
  "trackedLink",
  "deadFragment",
  "noAlt",
  "poorAlt",
  "mixedContent",
  "unlabelledField",
  "unnamedControl",
  "schemaProduct",
  "schemaOffer",
  "schemaRating",
  "schemaRequired",
]);
const MOST_LISTED = 100;

export const isListedMark = (mark: Mark): boolean => LISTED.has(mark);

/** A case as it is stored. */
export const caseText = (sample: string): string => excerpt(sample, 160);

/** Counts what is seen, and keeps the first case of each mark, or all the distinct cases of a listed one. */
export class Marks {
  readonly all: Signals["marks"] = {};

  add(mark: Mark, sample: string): void {
    const seen = this.all[mark];
    if (!seen) {
      this.all[mark] = [1, caseText(sample)];
      return;
    }
    seen[0]++;
    if (!LISTED.has(mark) || seen.length > MOST_LISTED) return;
    const text = caseText(sample);
    if (!seen.includes(text)) seen.push(text);
  }
}
