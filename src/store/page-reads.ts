import type { DocumentFacts, PageResponse } from "../model/page";
import type { PageParts, StoredLink } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import { resolveFacts } from "../page/facts";
import { KEYS_PER_CRAWL } from "./ceilings";
import { assertPresent } from "./crawls";
import { keyOf, unpack } from "./packing";
import { type PackedLink, UNTRACKED } from "./page-writes";
import type { UrlTable } from "./url-table";

/** The engine also reads these, to reuse a page in a later crawl. */
interface AllParts extends PageParts {
  document: DocumentFacts;
  textKey: number;
}

export type AnyPart = keyof AllParts;
export type PageWith<P extends AnyPart> = { id: number; url: string } & Pick<AllParts, P>;

const COLUMNS: Record<AnyPart, string[]> = {
  response: ["response"],
  facts: ["response", "document"],
  document: ["document"],
  edges: ["edges"],
  links: ["edges", "links"],
  linkCounts: ["edges"],
  resources: ["resources"],
  signals: ["signals"],
  blockKeys: ["block_keys"],
  data: ["data"],
  content: ["content"],
  textKey: ["text_key"],
};

const LIGHT_COLUMNS = ["text_key", "block_keys", "response", "document", "edges"];

const BATCH_PAGES = 1000;
const WINDOW_PAGES = 4000;

class LazyLink implements StoredLink {
  readonly anchor: string;
  readonly rel: string;
  readonly fragments?: string[];
  readonly #url: string | undefined;
  readonly #urls: UrlTable;

  constructor(
    readonly id: number,
    packed: PackedLink,
    urls: UrlTable,
  ) {
    this.anchor = packed[0];
    this.rel = packed[1] ?? "";
    this.fragments = packed[3];
    this.#url = packed[2];
    this.#urls = urls;
  }

  get url(): string {
    return this.#url || this.#urls.requestUrl(this.id);
  }
}

/** Reads a crawl's pages in batches whose size is known before they are asked for. */
export class PageReads {
  constructor(
    private readonly db: D1Database,
    private readonly crawl: number,
    private readonly urls: UrlTable,
    private readonly batchCharacters: () => number,
  ) {}

  /** Every page by rising id, or the given ones in the given order. */
  async *batches<P extends AnyPart>(parts: P[], ids?: readonly number[]): AsyncGenerator<PageWith<P>[]> {
    const total = ids ? ids.length : this.urls.size;
    const isLight = parts.every((part) => COLUMNS[part].every((column) => LIGHT_COLUMNS.includes(column)));
    for (let at = 0; at < total; at += WINDOW_PAGES) {
      let batch: number[] = [];
      let characters = 0;
      const window = ids?.slice(at, at + WINDOW_PAGES);
      const sizes = await this.sizes(isLight ? "light_size" : "size", at, window);
      const asked = window ?? Array.from({ length: Math.min(WINDOW_PAGES, total - at) }, (_, offset) => at + offset);
      await this.checkFound(sizes.length, asked);
      for (const [id, size] of sizes) {
        batch.push(id);
        characters += size;
        if (characters < this.batchCharacters() && batch.length < BATCH_PAGES) continue;
        yield await this.read(parts, batch);
        batch = [];
        characters = 0;
      }
      if (batch.length > 0) yield await this.read(parts, batch);
    }
  }

  /** A page has no row while it waits for its batch, and once its crawl is being deleted. The second is an error. */
  private async checkFound(rows: number, ids: number[]): Promise<void> {
    if (rows < ids.filter((id) => isPage(this.urls.state(id))).length) await assertPresent(this.db, this.crawl);
  }

  private sizes(size: string, from: number, ids?: number[]): Promise<[id: number, size: number][]> {
    const first = keyOf(this.crawl, 0);
    const statement = ids
      ? this.db
          .prepare(`SELECT j.value, ${size} FROM json_each(?) j CROSS JOIN pages p ON p.key = j.value + ?`)
          .bind(JSON.stringify(ids), first)
      : this.db
          .prepare(`SELECT key - ?1, ${size} FROM pages WHERE key >= ?1 + ?2 AND key < ?1 + ?3 ORDER BY key`)
          .bind(first, from, from + WINDOW_PAGES);
    return statement.raw();
  }

  /** Those of the ids that are pages, in one query. */
  async read<P extends AnyPart>(parts: P[], ids: number[]): Promise<PageWith<P>[]> {
    const columns = [...new Set(parts.flatMap((part) => COLUMNS[part]))];
    const text = parts.some((part) => part === "data" || part === "content") ? "JOIN texts t ON t.key = text_key" : "";
    const rows = await this.db
      .prepare(`SELECT ${["p.key", ...columns]} FROM json_each(?) j CROSS JOIN pages p ON p.key = j.value + ? ${text}`)
      .bind(JSON.stringify(ids), keyOf(this.crawl, 0))
      .raw<[number, ...string[]]>();
    await this.checkFound(rows.length, ids);
    return rows.map((row) =>
      this.decode(parts, row[0] % KEYS_PER_CRAWL, (name) => row[columns.indexOf(name) + 1] as string),
    );
  }

  private decode<P extends AnyPart>(parts: P[], id: number, column: (name: string) => string): PageWith<P> {
    const page: { id: number; url: string } & Partial<AllParts> = { id, url: this.urls.url(id) };
    const response = (): PageResponse => (page.response ??= JSON.parse(column("response")) as PageResponse);
    for (const part of parts as AnyPart[]) {
      if (part === "response") response();
      else if (part === "facts")
        page.facts = resolveFacts(page.url, JSON.parse(column("document")), response().headers);
      else if (part === "edges")
        page.edges = new Uint32Array(unpack(column("edges"))).filter((edge) => edge !== UNTRACKED);
      else if (part === "blockKeys") page.blockKeys = [...new Uint32Array(unpack(column("block_keys")))];
      else if (part === "textKey") page.textKey = Number(column("text_key"));
      else if (part === "linkCounts") page.linkCounts = this.linkCounts(column("edges"));
      else if (part === "links") page.links = this.links(column("edges"), column("links"));
      else page[part] = JSON.parse(column(part));
    }
    return page as PageWith<P>;
  }

  private linkCounts(packedEdges: string): PageParts["linkCounts"] {
    const edges = new Uint32Array(unpack(packedEdges));
    let internal = 0;
    for (const edge of edges) if (edge !== UNTRACKED && this.urls.internal(edge >>> 1)) internal++;
    return { internal, external: edges.length - internal };
  }

  private links(packedEdges: string, json: string): StoredLink[] {
    const edges = new Uint32Array(unpack(packedEdges));
    return (JSON.parse(json) as PackedLink[]).map(
      (link, at) => new LazyLink(edges[at] === UNTRACKED ? NO_URL : edges[at]! >>> 1, link, this.urls),
    );
  }
}
