// An external merge sort: rows are sorted in memory a few megabytes at a time, stored as runs, and then merged.
import { drainRun, type Run, RunWriter, type Scratch } from "./runs";

/** Null stands for an empty value, which comes last in both directions. */
export type SortKey = string | number | null;

interface Entry {
  key: SortKey;
  row: string;
}

export interface SortLimits {
  memoryBytes: number;
  blockCharacters: number;
  /** A merge holds one block of each run, so it takes at most this many runs. */
  runsPerMerge: number;
}

const LIMITS: SortLimits = { memoryBytes: 8_000_000, blockCharacters: 16_000, runsPerMerge: 400 };
/** What an entry takes in memory beside its characters. */
const ENTRY_BYTES = 80;
const ROWS_PER_STEP = 5000;

/** JSON has no tab or line break of its own, so those can separate a key from its row, and one row from the next. */
const lineOf = ({ key, row }: Entry): string => `${JSON.stringify(key)}\t${row}`;

/** The next entry of one run in a merge. */
interface Head extends Entry {
  position: number;
  lines: Generator<string>;
}

function advance(head: Head): boolean {
  const { done, value: line } = head.lines.next();
  if (done) return false;
  const tab = line.indexOf("\t");
  head.key = JSON.parse(line.slice(0, tab));
  head.row = line.slice(tab + 1);
  return true;
}

/** Sorts rows, which are JSON texts. Rows with equal keys keep the order in which they were added. */
export class Sorter {
  private entries: Entry[] = [];
  private bytes = 0;
  private runs: Run[] = [];
  private readonly direction: number;

  constructor(
    private readonly scratch: Scratch,
    isDescending: boolean,
    private readonly limits = LIMITS,
  ) {
    this.direction = isDescending ? -1 : 1;
  }

  private readonly compare = ({ key: a }: Entry, { key: b }: Entry): number => {
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b ? -this.direction : this.direction;
  };

  add(key: SortKey, row: string): void {
    this.entries.push({ key, row });
    this.bytes += ENTRY_BYTES + row.length + (typeof key === "string" ? key.length : 0);
    if (this.bytes >= this.limits.memoryBytes) this.storeEntries();
  }

  private storeEntries(): void {
    const writer = new RunWriter(this.scratch, this.limits.blockCharacters);
    for (const entry of this.entries.sort(this.compare)) writer.add(lineOf(entry));
    writer.flush();
    this.runs.push(writer.run);
    this.entries = [];
    this.bytes = 0;
  }

  /** Gives each row to `take`, in order. It yields its progress, from 0 to 1, after each step. */
  *finish(take: (row: string) => void): Generator<number> {
    if (this.runs.length === 0) {
      for (const { row } of this.entries.sort(this.compare)) take(row);
      return;
    }
    this.storeEntries();
    const { runsPerMerge, blockCharacters } = this.limits;
    // Each merge takes neighbouring runs and puts the result in their place, so equal keys stay in order.
    for (let at = 0; this.runs.length > runsPerMerge; at = at + 2 < this.runs.length ? at + 1 : 0) {
      const writer = new RunWriter(this.scratch, blockCharacters);
      const some = this.runs.slice(at, at + runsPerMerge);
      for (const _ of this.merge(some, (entry) => writer.add(lineOf(entry)))) yield 0;
      this.runs.splice(at, some.length, writer.run);
    }
    yield* this.merge(this.runs, ({ row }) => take(row));
  }

  private *merge(runs: Run[], take: (entry: Entry) => void): Generator<number> {
    const total = runs.reduce((sum, { length }) => sum + length, 0);
    const order = (a: Head, b: Head): number => this.compare(a, b) || a.position - b.position;
    // A sorted array is a valid heap.
    const heap = runs
      .map((run, position): Head => ({ key: null, row: "", position, lines: drainRun(run, this.scratch) }))
      .filter(advance)
      .sort(order);
    for (let taken = 1; heap.length > 0; taken++) {
      take(heap[0]!);
      if (!advance(heap[0]!)) {
        heap[0] = heap.at(-1)!;
        heap.pop();
      }
      sinkFirst(heap, order);
      if (taken % ROWS_PER_STEP === 0) yield taken / total;
    }
  }
}

/** Restores a binary heap whose first item has changed. */
function sinkFirst<T>(heap: T[], order: (a: T, b: T) => number): void {
  for (let at = 0, child = 1; child < heap.length; at = child, child = at * 2 + 1) {
    if (child + 1 < heap.length && order(heap[child + 1]!, heap[child]!) < 0) child++;
    const parent = heap[at]!;
    if (order(parent, heap[child]!) <= 0) return;
    heap[at] = heap[child]!;
    heap[child] = parent;
  }
}
