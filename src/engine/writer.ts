import type { Reservation } from "../memory/pool";
import { largeBodies, portion } from "../memory/shares";
import type { CrawlStore } from "../store/crawl-store";
import type { CrawlChange } from "../store/crawls";
import type { PageWrite } from "../store/page-writes";
import type { UrlTable } from "../store/url-table";

const BATCH_PAGES = 64;
const BATCH_CHARACTERS = 3_000_000;
const PIECE_CHARACTERS = 1_500_000;
/** D1 gives a call up after this. */
const LONGEST_WRITE_MS = 30_000;

/** Decides when a running crawl's staged data is committed, and makes its commits one at a time. */
export class Writer {
  /** Each runs just before a commit, with nothing else running, so that what it stages is consistent with the rest. */
  readonly beforeCommit = new Set<() => void>();
  /** The rows that the last commit wrote. */
  lastRowsWritten = 0;
  /** How many commits are waiting or under way. */
  pending = 0;
  /** While this is set, the crawl is between two consistent states, and commits do nothing. */
  skipsCommits = false;
  private uncommittedCharacters = 0;
  private pieceCharacters = 0;
  private excess: Reservation | null = null;
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly store: Pick<CrawlStore, "savePage" | "staged" | "commit">,
    private readonly urls: UrlTable,
    /** The progress and checkpoint, which go into every commit. */
    private readonly currentState: () => CrawlChange,
  ) {}

  get isFull(): boolean {
    const { pages, characters } = this.store.staged;
    return pages >= BATCH_PAGES || characters >= portion(BATCH_CHARACTERS);
  }

  get hasPages(): boolean {
    return this.store.staged.pages > 0;
  }

  get hasChanges(): boolean {
    return this.urls.hasChanges || this.store.staged.hasOtherData;
  }

  addPage(page: PageWrite): void {
    const before = this.store.staged.characters;
    this.store.savePage(page);
    this.countUncommitted(this.store.staged.characters - before);
  }

  /** A huge page overfills its batch. The excess counts as a large body, so no more such pages are read until it is stored. */
  private countUncommitted(more: number): void {
    this.uncommittedCharacters += more;
    const bytes = this.uncommittedCharacters - 2 * portion(BATCH_CHARACTERS);
    this.excess?.release();
    this.excess = bytes > 0 ? largeBodies.reserveAtOnce({ bytes }, LONGEST_WRITE_MS) : null;
  }

  /** Call this after staging a piece of a long computation's data. It commits once the pieces fill a batch. */
  async countPiece(characters: number): Promise<void> {
    this.pieceCharacters += characters;
    if (this.pieceCharacters >= portion(PIECE_CHARACTERS)) await this.commit();
  }

  /** Resolves when every piece so far can be read back. */
  flushPieces(): Promise<void> {
    return this.pieceCharacters > 0 ? this.commit() : this.settled();
  }

  /** Resolves when the commits so far are done. */
  settled(): Promise<void> {
    return this.last;
  }

  /**
   * Commits after any earlier commits. What `stage` stages goes into this very commit, together with `change`.
   * After one failure every later commit fails too, since memory is then ahead of the store and must be loaded again.
   */
  commit(change: CrawlChange = {}, stage?: () => void): Promise<void> {
    this.pending++;
    this.last = this.last.then(() => this.write(change, stage)).finally(() => this.pending--);
    return this.last;
  }

  private async write(change: CrawlChange, stage?: () => void): Promise<void> {
    if (this.skipsCommits) return;
    const { characters } = this.store.staged;
    this.pieceCharacters = 0;
    for (const hook of this.beforeCommit) hook();
    stage?.();
    this.lastRowsWritten = await this.store
      .commit(this.urls, { ...this.currentState(), ...change })
      .finally(() => this.countUncommitted(-characters));
  }
}
