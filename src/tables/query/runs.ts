// A run is a sequence of lines that may be too long for memory, so it is kept in blocks.

/** Temporary storage for one query's blocks. */
export interface Scratch {
  /** Returns the number by which the block is found again. */
  put(text: string): number;
  get(block: number): string;
  remove(block: number): void;
}

export interface Run {
  length: number;
  /** Each stored block's number, and how many lines the run has up to its end. */
  blocks: number[];
  ends: number[];
  /** The lines after the last block. A short run has only these, and so needs no storage. */
  tail: string[];
}

export class RunWriter {
  readonly run: Run = { length: 0, blocks: [], ends: [], tail: [] };
  private characters = 0;

  constructor(
    private readonly scratch: Scratch,
    private readonly blockCharacters: number,
  ) {}

  /** A line has no line break. */
  add(line: string): void {
    this.run.tail.push(line);
    this.run.length++;
    this.characters += line.length;
    if (this.characters >= this.blockCharacters) this.flush();
  }

  /** Stores the lines that are still in memory. */
  flush(): void {
    const { run } = this;
    if (run.tail.length === 0) return;
    run.blocks.push(this.scratch.put(run.tail.join("\n")));
    run.ends.push(run.length);
    run.tail = [];
    this.characters = 0;
  }
}

/** The position of the first of these rising numbers that is greater than `value`. */
export function firstAbove(numbers: ArrayLike<number>, value: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (numbers[middle]! > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function readRun({ blocks, ends, tail }: Run, scratch: Scratch, offset: number, limit: number): string[] {
  const first = firstAbove(ends, offset);
  const skipped = offset - (ends[first - 1] ?? 0);
  let lines: string[] = [];
  for (let at = first; at <= blocks.length && lines.length < skipped + limit; at++) {
    lines = lines.concat(at < blocks.length ? scratch.get(blocks[at]!).split("\n") : tail);
  }
  return lines.slice(skipped, skipped + limit);
}

/** A run's lines in order. Each block is removed once it has been read. */
export function* drainRun({ blocks, tail }: Run, scratch: Scratch): Generator<string> {
  for (const block of blocks) {
    const lines = scratch.get(block).split("\n");
    scratch.remove(block);
    yield* lines;
  }
  yield* tail;
}
