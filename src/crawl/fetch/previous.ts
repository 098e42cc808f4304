import { NO_URL } from "../../model/urls";
import { Chunks } from "../../store/chunks";
import { findPrevious } from "../../store/crawls";
import { PageReads, type PageWith } from "../../store/page-reads";
import { UrlTable } from "../../store/url-table";
import type { Work } from "../gathering";
import { openedBytes, READ_BATCH } from "../memory";

const PARTS = ["response", "document", "links", "resources", "blockKeys", "textKey"] as const;
export type EarlierPage = PageWith<(typeof PARTS)[number]>;

const READ_AHEAD = 48;
const HELD_BATCHES = 3;

/** An earlier crawl of the same site, whose unchanged pages need not be downloaded or stored again. */
export class PreviousCrawl {
  private readonly reads: PageReads;
  private readonly held: Map<number, EarlierPage>[] = [];
  private loading: Promise<unknown> | null = null;

  private constructor(
    db: D1Database,
    readonly no: number,
    readonly urls: UrlTable,
  ) {
    this.reads = new PageReads(db, no, urls, READ_BATCH.running);
  }

  static async open({ env: { DB: db }, row, reserve }: Work): Promise<PreviousCrawl | null> {
    const previous = row.user === null || row.expires_at !== null ? null : await findPrevious(db, row);
    if (!previous) return null;
    reserve(openedBytes(previous));
    return new PreviousCrawl(db, previous.no, await UrlTable.load(new Chunks(db, previous.no)));
  }

  private isStored(id: number): boolean {
    return id !== NO_URL && ["page", "needs-javascript"].includes(this.urls.state(id));
  }

  async page(url: string): Promise<EarlierPage | null> {
    const id = this.urls.findSpelling(url);
    if (!this.isStored(id)) return null;
    const find = (): EarlierPage | null => this.held.find((batch) => batch.has(id))?.get(id) ?? null;
    while (!find() && this.loading) await this.loading;
    if (!find()) {
      this.loading = this.load(id).finally(() => {
        this.loading = null;
      });
      await this.loading;
    }
    return find();
  }

  /** Pages mostly come in the order of last time, so the next ones are read with this one. */
  private async load(first: number): Promise<void> {
    const ids: number[] = [];
    for (let id = first; id < this.urls.size && ids.length < READ_AHEAD; id++) if (this.isStored(id)) ids.push(id);
    for await (const batch of this.reads.batches([...PARTS], ids)) {
      if (this.held.push(new Map(batch.map((page) => [page.id, page]))) > HELD_BATCHES) this.held.shift();
      return;
    }
  }
}

/** The headers that ask whether a page has changed. */
export function validators({ etag, date, "last-modified": modified }: Record<string, string>): Record<string, string> {
  // A date from the second of the fetch could hide a change made later in that second.
  if (modified && date && Date.parse(date) - Date.parse(modified) < 1000) {
    return etag && !/^(W\/)?"[\da-f]{8}-[\da-f]+"$/.test(etag) ? { "if-none-match": etag } : {};
  }
  return { ...(etag && { "if-none-match": etag }), ...(modified && { "if-modified-since": modified }) };
}

/** The stored headers as a 304 updates them, or null where it leaves open whether a directive still stands. */
export function refreshedHeaders(
  stored: Record<string, string>,
  fresh: Record<string, string>,
): Record<string, string> | null {
  if (["x-robots-tag", "link", "refresh"].some((name) => name in stored && !(name in fresh))) return null;
  const updates = Object.entries(fresh).filter(
    ([name]) => !/^(content-(length|encoding|type)|transfer-encoding)$/.test(name),
  );
  return { ...stored, ...Object.fromEntries(updates) };
}
