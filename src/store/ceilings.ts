// The most that the stored format can hold. A value past a ceiling would overwrite other data, so it is an error. The
// limits in model/limits.ts keep every crawl below these, and a test checks that they do.

/** Each crawl has this many row keys in each table. So it is also the most URLs whose pages can be stored. */
export const KEYS_PER_CRAWL = 2 ** 24;
/** Beyond this, a row key is too large for a JavaScript number. */
export const MOST_CRAWLS = 2 ** 29;
export const CHUNKS_PER_KIND = 2 ** 19;
/** Each commit adds a patch to the URL table's log. Fetching ends here, which leaves room for the commits after it. */
export const MOST_PATCHES = 490_000;
/** A page's word-count entries take one row, or up to this many. */
export const ENTRY_ROWS_PER_PAGE = 32;
export const MOST_URLS_WITH_ENTRIES = KEYS_PER_CRAWL / ENTRY_ROWS_PER_PAGE;

/** Returns `value` if it is a whole number from 0 to below `ceiling`, and throws otherwise. */
export function below(ceiling: number, value: number, what: string): number {
  if (Number.isInteger(value) && value >= 0 && value < ceiling) return value;
  throw new RangeError(`The ${what} ${value} cannot be stored: it must be a whole number from 0 to ${ceiling - 1}.`);
}
