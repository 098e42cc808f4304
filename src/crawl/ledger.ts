import { Chunks } from "../store/chunks";
import { type CrawlChange, type CrawlRow, guardOwner, updateCrawl } from "../store/crawls";
import { type PageWrite, PageWrites } from "../store/page-writes";
import type { UrlTable } from "../store/url-table";
import type { Lease } from "./budget";
import { largeBodies, portion } from "./memory";

const BATCH_PAGES = 64;
const BATCH_CHARACTERS = 3_000_000;
const STAGED_CHARACTERS = 1_500_000;
/** D1 gives a call up after this. */
const LONGEST_WRITE_MS = 30_000;

/** Adds to each batch. It is called with nothing else running, so what it reads is consistent. */
export type Contributor = (batch: { rowsBefore: number }) => D1PreparedStatement[];

/** Every write of a running crawl: whole batches, one at a time, each of which fails unless this is still the owner. */
export class Ledger {
  readonly chunks: Chunks;
  readonly contributors = new Set<Contributor>();
  private readonly pages: PageWrites;
  private unwritten = 0;
  private excess: Lease | null = null;
  private staged: D1PreparedStatement[] = [];
  private stagedCharacters = 0;
  private last: Promise<void> = Promise.resolve();
  /** Written by the last batch. */
  rowsBefore = 0;
  /** Batches that are waiting or on their way. */
  pending = 0;
  /** While set, the state is between two consistent ones, and is not written. */
  isHeld = false;

  constructor(
    private readonly db: D1Database,
    private readonly row: CrawlRow & { owner: string },
    private readonly urls: UrlTable,
    private readonly describe: () => CrawlChange,
  ) {
    this.chunks = new Chunks(db, row.no);
    this.pages = new PageWrites(db, row.no);
  }

  get isFull(): boolean {
    return this.pages.count >= BATCH_PAGES || this.pages.characters >= portion(BATCH_CHARACTERS);
  }

  get hasPages(): boolean {
    return this.pages.count > 0;
  }

  get hasChanges(): boolean {
    return this.urls.hasChanges || this.staged.length > 0;
  }

  addPage(page: PageWrite): void {
    const before = this.pages.characters;
    this.pages.add(page);
    this.countUnwritten(this.pages.characters - before);
  }

  /** A huge page overfills its batch, and then holds up the reading of more such pages until it is written. */
  private countUnwritten(more: number): void {
    this.unwritten += more;
    const bytes = this.unwritten - 2 * portion(BATCH_CHARACTERS);
    this.excess?.release();
    this.excess = bytes > 0 ? largeBodies.count({ bytes }, LONGEST_WRITE_MS) : null;
  }

  /** Puts statements into the next batch. */
  stage(...statements: D1PreparedStatement[]): void {
    this.staged.push(...statements);
  }

  /** Stages a piece of a long stage's data, and commits once the pieces fill a batch. */
  async stagePiece(statement: D1PreparedStatement, characters: number): Promise<void> {
    this.stage(statement);
    this.stagedCharacters += characters;
    if (this.stagedCharacters >= portion(STAGED_CHARACTERS)) await this.commit();
  }

  /** Resolves when every piece so far can be read back. */
  storePieces(): Promise<void> {
    return this.stagedCharacters > 0 ? this.commit() : this.settled();
  }

  /** Resolves when the batches so far are stored. */
  settled(): Promise<void> {
    return this.last;
  }

  /** After one failure every later commit fails too: memory is then ahead of D1, and the run must be loaded again. */
  commit(change: CrawlChange = {}, statements: D1PreparedStatement[] = []): Promise<void> {
    this.pending++;
    this.last = this.last.then(() => this.write(change, statements)).finally(() => this.pending--);
    return this.last;
  }

  private async write(change: CrawlChange, extra: D1PreparedStatement[]): Promise<void> {
    if (this.isHeld) return;
    const { db, row, urls } = this;
    const batch = { rowsBefore: this.rowsBefore };
    const { characters } = this.pages;
    this.stagedCharacters = 0;
    const contributed = [...this.contributors].flatMap((contribute) => contribute(batch));
    const changed = { ...this.describe(), ...change, slice: row.slice + 1 };
    const results = await db
      .batch([
        guardOwner(db, row.no, row.owner, row.slice),
        ...contributed,
        ...this.pages.take(),
        ...urls.takePatches().map((patch) => this.chunks.put("urls", urls.patches++, patch)),
        ...this.staged.splice(0),
        ...extra,
        updateCrawl(db, row.no, changed),
      ])
      .finally(() => this.countUnwritten(-characters));
    Object.assign(row, changed);
    this.rowsBefore = results.reduce((sum, result) => sum + result.meta.rows_written, 0);
  }
}
