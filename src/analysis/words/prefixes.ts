import { withoutQuery } from "../../web/url";
import { addTally, emptyTally, type Tally } from "./tally";

const DEEPEST = 8;

export type TallyRow = [url: string, pages: number, tally: Tally, language?: string];

/** A URL's host and each of its directories. */
export function prefixesOf(url: string): string[] {
  const path = withoutQuery(url);
  const prefixes: string[] = [];
  for (let end = path.indexOf("/", 8); end > 0 && prefixes.length <= DEEPEST; end = path.indexOf("/", end + 1)) {
    prefixes.push(path.slice(0, end + 1));
  }
  return prefixes;
}

/** The counts under each path prefix. The pages are in URL order, so those under one prefix stand together. */
export function* prefixRows(
  pages: number,
  urlOf: (page: number) => string,
  tallyOf: (page: number) => Tally,
): Generator<TallyRow> {
  for (let page = 0, before = ""; page < pages; page++) {
    const url = urlOf(page);
    for (const prefix of prefixesOf(url)) {
      if (before.startsWith(prefix)) continue;
      const sum = emptyTally();
      let end = page;
      for (; end < pages && urlOf(end).startsWith(prefix); end++) addTally(sum, tallyOf(end));
      yield [prefix, end - page, sum];
    }
    before = url;
  }
}
