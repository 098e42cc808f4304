// What the engine knows of storage. d1-crawl-store.ts is the one implementation.
import type { Job, PieceKind } from "../model/stored";
import type { ChunkKind } from "./chunks";
import type { CrawlChange, CrawlRow } from "./crawls";
import type { PageReads } from "./page-reads";
import type { PageWrite } from "./page-writes";
import type { Ranking } from "./ranking";
import type { StoredAudit } from "./results";
import type { UrlTable } from "./url-table";

/** Reads what one crawl has stored. */
export interface CrawlReader {
  /** A JSON value that the crawl saved under this name. */
  load<T>(name: ChunkKind): Promise<T | null>;
  loadUrls(): Promise<UrlTable>;
  loadPiece(name: PieceKind, index: number): Promise<Uint8Array | null>;
  loadRanking<Repeated>(): Promise<Ranking<Repeated> | null>;
  loadAudit(): Promise<StoredAudit>;
  /** The stored pages, in batches of about `batchCharacters`. */
  pages(urls: UrlTable, batchCharacters: () => number): Pick<PageReads, "batches">;
  /** Identifies a stored page to a later crawl that reuses it. */
  pageKey(id: number): number;
}

/**
 * Reads and writes one running crawl. Each `save` only stages its data. `commit` then stores all that is staged in one
 * transaction, which fails if another instance has taken the crawl over.
 */
export interface CrawlStore extends CrawlReader {
  save(name: ChunkKind, value: unknown): void;
  savePage(page: PageWrite): void;
  savePiece(name: PieceKind, index: number, bytes: Uint8Array): void;
  /** Stages a ranking, and yields whenever so much is staged that the caller should commit. */
  saveRanking<Repeated>(ranking: Ranking<Repeated>): Generator<void>;
  saveAudit(audit: StoredAudit): void;
  /** `characters` is the size of the staged pages. `hasOtherData` says whether anything but pages is staged. */
  readonly staged: { pages: number; characters: number; hasOtherData: boolean };
  /** Also stores the table's changed URLs and the change to the crawl's row. Resolves to the number of rows written. */
  commit(urls: UrlTable, change: CrawlChange): Promise<number>;

  /** The crawl whose pages this one can reuse. From now until `endFetching`, a commit fails if that crawl is deleted. */
  findEarlier(): Promise<{ row: CrawlRow; reader: CrawlReader } | null>;
  /** Stages the deletion of the crawl's spec. If that held credentials, they are wiped from the disk too. */
  endFetching(hadCredentials: boolean): void;
  /** Rewrites the stored URL table so that it loads quickly. `commit` must run `stage` and commit what that stages. */
  compactUrls(urls: UrlTable, commit: (stage: () => void) => Promise<void>): Job<void>;
}
