import type { Mark, Signals } from "../../model/signals";
import type { Attributes } from "../attributes";

export const excerpt = (text: string, most = 120): string =>
  text.slice(0, most).replace(/\s+/g, " ").trim().toWellFormed() + (text.length > most ? "…" : "");

/** A start tag, with those of the named attributes that it has. */
export function tag(name: string, attributes: Attributes, ...shown: string[]): string {
  const pairs = shown.filter((key) => attributes.has(key)).map((key) => ` ${key}="${attributes.get(key)}"`);
  return `<${name}${pairs.join("")}>`;
}

/** Counts what is seen, and keeps the first case of each. */
export class Marks {
  readonly all: Signals["marks"] = {};

  add(mark: Mark, sample: string): void {
    const seen = this.all[mark];
    if (seen) seen[0]++;
    else this.all[mark] = [1, excerpt(sample, 160)];
  }
}
