/** A crawl that holds less is counted as holding nothing, and never waits. */
const SMALL_BYTES = 500_000;
/** How long an admitted crawl may run while another waits. */
const TIME_SHARE_MS = 30_000;
/** A crawl that has not asked for this long is forgotten, since an object can vanish without running any clean-up. */
const GONE_MS = 15_000;

/** One crawl's place in the admission queue. */
export interface Ticket {
  /** The bytes of the last request. */
  readonly bytes: number;
  /** Whether the crawl may hold this much. Either way it keeps its place in the queue, as long as it keeps asking. */
  request(bytes: number): boolean;
  /** Whether the crawl has had its share of time while another waits. */
  shouldYield(): boolean;
  /** Moves the crawl to the back of the queue. */
  requeue(): void;
  leave(): void;
}

interface Entry {
  bytes: number;
  askedAt: number;
  admittedAt: number | null;
}

/**
 * Decides which of an isolate's crawls may run. They are admitted in the order of asking, as many as fit the memory.
 * The first may be larger, up to `roomForFirst`.
 */
export class AdmissionQueue {
  private readonly queue = new Set<Entry>();

  constructor(
    private readonly room: () => number,
    private readonly roomForFirst = (): number => Infinity,
  ) {}

  private get entries(): Entry[] {
    for (const entry of this.queue) if (entry.askedAt < Date.now() - GONE_MS) this.queue.delete(entry);
    return [...this.queue];
  }

  get count(): number {
    return this.queue.size;
  }

  get used(): number {
    return this.entries.reduce((sum, { bytes, admittedAt }) => sum + (admittedAt === null ? 0 : bytes), 0);
  }

  private request(entry: Entry, bytes: number): boolean {
    // A small crawl that grows joins at the back, so that it pushes out no crawl that is running.
    if (entry.bytes === 0) this.leave(entry);
    Object.assign(entry, { bytes: bytes < SMALL_BYTES ? 0 : bytes, askedAt: Date.now() });
    this.queue.add(entry);
    const { entries } = this;
    const ahead = entries.slice(0, entries.indexOf(entry)).reduce((sum, other) => sum + other.bytes, 0);
    const fits = entry.bytes === 0 || ahead + bytes <= (ahead === 0 ? this.roomForFirst() : this.room());
    entry.admittedAt = fits ? (entry.admittedAt ?? Date.now()) : null;
    return fits;
  }

  private shouldYield({ bytes, admittedAt }: Entry): boolean {
    const hasHadTime = bytes > 0 && admittedAt !== null && Date.now() - admittedAt >= TIME_SHARE_MS;
    return hasHadTime && this.entries.some((other) => other.admittedAt === null);
  }

  private requeue(entry: Entry): void {
    entry.admittedAt = null;
    this.queue.delete(entry);
    this.queue.add(entry);
  }

  private leave(entry: Entry): void {
    this.queue.delete(entry);
    Object.assign(entry, { bytes: 0, admittedAt: null });
  }

  ticket(): Ticket {
    const entry: Entry = { bytes: 0, askedAt: 0, admittedAt: null };
    return {
      get bytes() {
        return entry.bytes;
      },
      request: (bytes) => this.request(entry, bytes),
      shouldYield: () => this.shouldYield(entry),
      requeue: () => this.requeue(entry),
      leave: () => this.leave(entry),
    };
  }
}
