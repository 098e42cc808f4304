// The layout of a page is in "Database File Format", sections 1.6 and 1.7: https://www.sqlite.org/fileformat2.html

/** A page that is in use, as SQLite's `dbstat` table describes it. */
export interface PageInfo {
  pageno: number;
  pagetype: string;
  payload: number;
}

const FILE_HEADER_BYTES = 100;

/** The ranges of a page that hold nothing. SQLite leaves in them whatever was there before. */
function* unusedRanges(page: Buffer, { pageno, pagetype, payload }: PageInfo): Generator<[number, number]> {
  if (pagetype === "overflow") {
    // The number of the next page comes before the payload.
    yield [4 + payload, page.length];
    return;
  }
  if (pagetype !== "leaf" && pagetype !== "internal") return;
  const header = pageno === 1 ? FILE_HEADER_BYTES : 0;
  const cellCount = page.readUInt16BE(header + 3);
  const pointersEnd = header + (pagetype === "leaf" ? 8 : 12) + 2 * cellCount;
  const cellsStart = page.readUInt16BE(header + 5) || 65_536;
  yield [pointersEnd, cellsStart];
  // The gaps between cells form a list. Each starts with the place of the next, and its own size.
  for (let gap = page.readUInt16BE(header + 1); gap > 0; gap = page.readUInt16BE(gap))
    yield [gap + 4, gap + page.readUInt16BE(gap + 2)];
}

/** Returns a copy of a page with zeros in its unused space, or null if that space is all zeros already. */
export function wipedPage(page: Buffer, info: PageInfo): Buffer | null {
  const wiped = Buffer.from(page);
  for (const [start, end] of unusedRanges(page, info)) wiped.fill(0, start, end);
  return wiped.equals(page) ? null : wiped;
}
