import type { Job, PieceKind } from "../model/stored";
import { putArrival, unrecordedArrival } from "./arrivals";
import { type ChunkKind, Chunks } from "./chunks";
import type { CrawlReader, CrawlStore } from "./crawl-store";
import {
  type CrawlChange,
  type CrawlRow,
  findCrawlByNumber,
  findPrevious,
  guardOwner,
  guardPresent,
  updateCrawl,
} from "./crawls";
import { requestWipe } from "./deletion";
import { keyOf, pack, unpack } from "./packing";
import { PageReads } from "./page-reads";
import { type PageWrite, PageWrites } from "./page-writes";
import { loadRanking, putRanking, type Ranking } from "./ranking";
import { loadAudit, putAudit, type StoredAudit } from "./results";
import { SiteSample } from "./site-sample";
import { compactUrlLog } from "./url-log";
import { UrlTable } from "./url-table";

const RANKING_ROWS_PER_COMMIT = 6;

export class D1CrawlReader implements CrawlReader {
  readonly chunks: Chunks;
  protected readonly sample: SiteSample;

  constructor(
    readonly db: D1Database,
    private readonly no: number,
  ) {
    this.chunks = new Chunks(db, no);
    this.sample = new SiteSample(this.chunks);
  }

  load<T>(name: ChunkKind): Promise<T | null> {
    return this.chunks.json<T>(name);
  }

  loadUrls(): Promise<UrlTable> {
    return UrlTable.load(this.chunks);
  }

  async loadPiece(name: PieceKind, index: number): Promise<Uint8Array | null> {
    const packed = await this.chunks.get(name, index);
    return packed === null ? null : new Uint8Array(unpack(packed));
  }

  loadRanking<Repeated>(): Promise<Ranking<Repeated> | null> {
    return loadRanking(this.chunks);
  }

  loadAudit(): Promise<StoredAudit> {
    return loadAudit(this.chunks);
  }

  pages(urls: UrlTable, batchCharacters: () => number): PageReads {
    return new PageReads(this.db, this.no, urls, this.sample, batchCharacters);
  }

  pageKey(id: number): number {
    return keyOf(this.no, id);
  }
}

export class D1CrawlStore extends D1CrawlReader implements CrawlStore {
  private readonly pageWrites: PageWrites;
  private statements: D1PreparedStatement[] = [];
  private readonly arrived: number[] = [];
  /** The number of the crawl whose pages are being reused. */
  private earlier: number | null = null;

  /** Each commit updates `row` in place. */
  constructor(
    db: D1Database,
    private readonly row: CrawlRow & { owner: string },
  ) {
    super(db, row.no);
    this.pageWrites = new PageWrites(db, row.no, this.sample);
  }

  /** No page can be saved without the table, so this also loads the sample that pages are compressed against. */
  override async loadUrls(): Promise<UrlTable> {
    const [urls] = await Promise.all([UrlTable.load(this.chunks, { isFetching: true }), this.sample.load()]);
    const unrecorded = await unrecordedArrival(this.chunks, urls);
    if (unrecorded) this.stage(putArrival(this.chunks, unrecorded));
    return urls;
  }

  /** Adds statements to the next commit, for the parts that keep tables of their own, such as word counts. */
  stage(...statements: D1PreparedStatement[]): void {
    this.statements.push(...statements);
  }

  save(name: ChunkKind, value: unknown): void {
    this.stage(...this.chunks.putJson(name, value));
  }

  savePage(page: PageWrite): void {
    this.pageWrites.add(page);
    this.arrived.push(page.id);
  }

  savePiece(name: PieceKind, index: number, bytes: Uint8Array): void {
    this.stage(this.chunks.put(name, index, pack(bytes)));
  }

  *saveRanking<Repeated>(ranking: Ranking<Repeated>): Generator<void> {
    let staged = 0;
    for (const statement of putRanking(this.chunks, ranking)) {
      this.stage(statement);
      if (++staged % RANKING_ROWS_PER_COMMIT === 0) yield;
    }
    this.stage(this.chunks.clear("scratch"));
  }

  saveAudit(audit: StoredAudit): void {
    this.stage(...putAudit(this.chunks, audit), this.chunks.clear("scratch"));
  }

  get staged(): CrawlStore["staged"] {
    const { count, characters } = this.pageWrites;
    return { pages: count, characters, hasOtherData: this.statements.length > 0 };
  }

  async commit(urls: UrlTable, change: CrawlChange): Promise<number> {
    const { db, row, earlier } = this;
    const changed = { ...change, revision: row.revision + 1 };
    // A commit with pages also patches the URL table, so the number of patches has risen since the last arrival.
    const arrival = { index: urls.patches + 1, ids: this.arrived.splice(0) };
    const results = await db.batch([
      guardOwner(db, row.no, row.owner, row.revision),
      ...(earlier === null ? [] : [guardPresent(db, earlier)]),
      ...this.pageWrites.take(),
      ...(arrival.ids.length > 0 ? [putArrival(this.chunks, arrival)] : []),
      ...urls.takePatches().map((patch) => this.chunks.put("urls", urls.patches++, patch)),
      ...this.statements.splice(0),
      updateCrawl(db, row.no, changed),
    ]);
    Object.assign(row, changed);
    return results.reduce((sum, result) => sum + result.meta.rows_written, 0);
  }

  async findEarlier(): Promise<{ row: CrawlRow; reader: CrawlReader } | null> {
    const { db, row } = this;
    // Anonymous and scratch crawls belong to nobody, so they have no earlier crawl of their own.
    const isKept = row.user !== null && row.expires_at === null;
    const earlier = row.continues
      ? await findCrawlByNumber(db, row.continues)
      : isKept && (await findPrevious(db, row));
    if (!earlier) return null;
    this.earlier = earlier.no;
    return { row: earlier, reader: new D1CrawlReader(db, earlier.no) };
  }

  endFetching(hadCredentials: boolean): void {
    // The last reused pages may still be staged, so the guard goes with them once more.
    if (this.earlier !== null) this.stage(guardPresent(this.db, this.earlier));
    this.earlier = null;
    this.stage(this.chunks.clear("spec"), ...(hadCredentials ? [requestWipe(this.db)] : []));
  }

  compactUrls(urls: UrlTable, commit: (stage: () => void) => Promise<void>): Job<void> {
    return compactUrlLog(urls, this.chunks, (statements) => commit(() => this.stage(...statements)));
  }
}
