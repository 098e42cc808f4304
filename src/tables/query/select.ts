// Runs a query. Selecting finds the matching rows and their order once; any part of them can then be read quickly.
import type { Job } from "../../model/stored";
import { decodedUrl, folded } from "./conditions";
import { type NamedColumn, type Plan, valuesOf } from "./plan";
import { type Item, kindOf } from "./query-table";
import { firstAbove, type Run, RunWriter, readRun, type Scratch } from "./runs";
import { Sorter, type SortKey } from "./sorter";

/** The rows that match a query. It holds no part of the crawl, so it can be kept while the crawl is not in memory. */
export type Matches =
  /** One row for each of these ids. */
  | { total: number; ids: Uint32Array }
  /** The matching rows of these ids. `ends` has the number of rows up to and including each id. */
  | { total: number; ids: Uint32Array; ends: Uint32Array }
  /** The items themselves, as JSON, where a sort has parted an id's rows. */
  | { total: number; run: Run };

const IDS_PER_SCAN = 2000;
const IDS_PER_STEP = 5000;
const ROWS_PER_READ = 2000;
const BLOCK_CHARACTERS = 200_000;
/** How much of a sort's progress is the scan. The rest is the merge. */
const SCAN_SHARE = 0.7;

function sortKeyOf(column: NamedColumn): (value: unknown) => SortKey {
  const { type, values } = kindOf(column);
  return (value) => {
    if (value === null || value === undefined || value === "") return null;
    if (column.isOrdered) return values!.indexOf(value as string);
    if (type === "list") return (value as unknown[]).length;
    if (type === "number" || type === "boolean") return Number(value);
    // With its accents apart, "Äpfel" sorts among the words that start with A.
    return folded(type === "url" ? decodedUrl(value as string) : String(value)).normalize("NFKD");
  };
}

/** The ids whose rows may match. If the sort's column follows from the id, they are in that order. */
async function* candidates({ table, crawl, idTests, sort, isDescending }: Plan, scratch: Scratch): Job<number[]> {
  const all = table.ids();
  if (idTests.length === 0 && !sort?.byId) return all;
  const ids: number[] = [];
  const sorter = new Sorter(scratch, isDescending);
  const keyOf = sort && sortKeyOf(sort);
  for (const [at, id] of all.entries()) {
    if (at % IDS_PER_STEP === IDS_PER_STEP - 1) yield 0;
    if (!idTests.every((test) => test(id))) continue;
    if (sort?.byId) sorter.add(keyOf!(sort.byId(id, crawl)), String(id));
    else ids.push(id);
  }
  for (const _ of sorter.finish((id) => ids.push(Number(id)))) yield 0;
  return ids;
}

/** Scans ids for their matching items. There is a batch for each read, even if nothing in it matches. */
async function* scanMatches(
  { table, tests, testedColumns }: Plan,
  ids: number[],
  columns: NamedColumn[],
  shortcut = table.shortcut?.(tests),
): AsyncGenerator<{ items: Item[]; progress: number }> {
  const step = table.idsPerScan ?? IDS_PER_SCAN;
  for (let at = 0; at < ids.length; at += step) {
    const [some, progress] = [ids.slice(at, at + step), at / ids.length];
    const left = shortcut ? await shortcut(some) : some;
    if (shortcut) yield { items: [], progress };
    for await (const items of table.scan(left, [...testedColumns, ...columns])) {
      yield { items: items.filter((item) => tests.every((test) => test.passes(item))), progress };
    }
  }
}

const idMatches = (ids: number[]): Matches => ({ total: ids.length, ids: Uint32Array.from(ids) });

async function* selectSorted(plan: Plan, sort: NamedColumn, ids: number[], scratch: Scratch): Job<Matches> {
  const { hasManyRowsPerId } = plan.table;
  const [sorter, keyOf] = [new Sorter(scratch, plan.isDescending), sortKeyOf(sort)];
  for await (const { items, progress } of scanMatches(plan, ids, [sort])) {
    for (const item of items) {
      sorter.add(keyOf(sort.value(item, plan.crawl)), JSON.stringify(hasManyRowsPerId ? item : item.id));
    }
    yield progress * SCAN_SHARE;
  }
  const [writer, sorted] = [new RunWriter(scratch, BLOCK_CHARACTERS), [] as number[]];
  for (const progress of sorter.finish((row) => (hasManyRowsPerId ? writer.add(row) : sorted.push(Number(row))))) {
    yield SCAN_SHARE + progress * (1 - SCAN_SHARE);
  }
  return hasManyRowsPerId ? { total: writer.run.length, run: writer.run } : idMatches(sorted);
}

/** Notes only how many rows each id has, so ten million links take the room of their hundred thousand pages. */
async function* selectByCounting(plan: Plan, ids: number[]): Job<Matches> {
  const [found, ends]: [number[], number[]] = [[], []];
  let total = 0;
  for await (const { items, progress } of scanMatches(plan, ids, [])) {
    for (const { id } of items) {
      if (found.at(-1) !== id) found.push(id);
      ends[found.length - 1] = ++total;
    }
    yield progress;
  }
  if (!plan.table.hasManyRowsPerId) return idMatches(found);
  return { total, ids: Uint32Array.from(found), ends: Uint32Array.from(ends) };
}

/** Finds the rows that match. The result may refer to blocks in `scratch`. */
export async function* selectRows(plan: Plan, scratch: Scratch): Job<Matches> {
  const { table, sort, tests } = plan;
  const ids = yield* candidates(plan, scratch);
  if (sort && !sort.byId) return yield* selectSorted(plan, sort, ids, scratch);
  if (!table.hasManyRowsPerId && tests.length === 0) return idMatches(ids);
  if (table.rowCountOf && tests.length === 0) {
    let total = 0;
    const ends = Uint32Array.from(ids, (id) => (total += table.rowCountOf!(id)));
    return { total, ids: Uint32Array.from(ids), ends };
  }
  return yield* selectByCounting(plan, ids);
}

async function readItems(plan: Plan, matches: Matches, scratch: Scratch, from: number, to: number): Promise<Item[]> {
  if ("run" in matches) return readRun(matches.run, scratch, from, to - from).map((line) => JSON.parse(line));
  if (!("ends" in matches)) {
    return (await Array.fromAsync(plan.table.scan([...matches.ids.subarray(from, to)], plan.columns))).flat();
  }
  const { ids, ends } = matches;
  const first = firstAbove(ends, from);
  const spanned = [...ids.subarray(first, firstAbove(ends, to - 1) + 1)];
  const batches = await Array.fromAsync(scanMatches(plan, spanned, plan.columns, null), ({ items }) => items);
  const before = ends[first - 1] ?? 0;
  return batches.flat().slice(from - before, to - before);
}

/** Some of the rows that `selectRows` found, each as its values. */
export async function readRows(
  plan: Plan,
  matches: Matches,
  scratch: Scratch,
  { offset, limit }: { offset: number; limit: number },
): Promise<unknown[][]> {
  const end = Math.min(offset + limit, matches.total);
  const items = offset < end ? await readItems(plan, matches, scratch, offset, end) : [];
  return items.map((item) => valuesOf(plan, item));
}

/** Runs a job within a stream of batches, with an empty batch for each of its steps. */
export async function* inSteps<T>(job: Job<T>): AsyncGenerator<never[], T> {
  for (let step = await job.next(); ; step = await job.next()) {
    if (step.done) return step.value;
    yield [];
  }
}

/** All the rows of a query, in batches. A batch may be empty, so that a caller who counts batches limits the work. */
export async function* streamRows(plan: Plan, scratch: Scratch): AsyncGenerator<unknown[][]> {
  async function* rowsOf(source: Plan, ids: number[]): AsyncGenerator<unknown[][]> {
    for await (const { items } of scanMatches(source, ids, plan.columns)) {
      yield items.map((item) => valuesOf(plan, item));
    }
  }
  if (!plan.sort || plan.sort.byId) return yield* rowsOf(plan, yield* inSteps(candidates(plan, scratch)));
  const matches = yield* inSteps(selectRows(plan, scratch));
  if ("ids" in matches) return yield* rowsOf({ ...plan, tests: [], testedColumns: [] }, [...matches.ids]);
  for (let offset = 0; offset < matches.total; offset += ROWS_PER_READ) {
    yield readRows(plan, matches, scratch, { offset, limit: ROWS_PER_READ });
  }
}
