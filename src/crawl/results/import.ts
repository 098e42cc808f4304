import { firstCheckpoint, noteGaps } from "../../engine/checkpoint";
import { firstProgress } from "../../engine/progress";
import { plainPage } from "../../engine/readers/plain-page";
import { gatheredCrawl, loadSite } from "../../engine/results/assemble";
import { summarise } from "../../engine/results/summary";
import { type BundleHeader, type BundlePage, readBundle } from "../../export/bundle-reader";
import { escapeMarkdown } from "../../export/escape";
import { READ_BATCH } from "../../memory/shares";
import { type CrawlOptions, optionsSchema, publicOptions } from "../../model/options";
import type { PageRead } from "../../model/page";
import { Problem } from "../../model/problem";
import { IMPORT_PART_CHARACTERS } from "../../model/search";
import { NO_URL } from "../../model/urls";
import { grouped } from "../../model/wording";
import { Chunks } from "../../store/chunks";
import { type CrawlRow, findCrawl, insertCrawl, updateCrawl } from "../../store/crawls";
import { D1CrawlReader } from "../../store/d1-crawl-store";
import { PageWrites } from "../../store/page-writes";
import { blankRanking, putRanking } from "../../store/ranking";
import { FIELD } from "../../store/url-rows";
import { UrlTable } from "../../store/url-table";
import { IMPORTED } from "../create";
import type { EngineEnv } from "../env";

const BATCH_CHARACTERS = 2_000_000;
const BATCH_PAGES = 500;
const PIECE_BYTES = 65_536;
const RESPONSE = { status: 200, headers: {}, bytes: 0, headersMs: 0, totalMs: 0 };

export interface Importer {
  user: string;
  pageCap: number;
}

const escapeLine = (text: string): string => escapeMarkdown(text).replace(/^(?=[#>|=]|-{2})/, "\\");

function readOf({ title, text }: BundlePage): PageRead {
  // Stored content is markdown, and a bundle's text must stay text in it.
  const blocks = text
    .split(/\n{2,}/)
    .map((block) => block.split("\n").map(escapeLine).join("\n").trim())
    .filter(Boolean);
  return plainPage({ method: "bundle", title, blocks });
}

async function* inPieces(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

/** Stores bundles as a finished crawl. Until `finish` it counts as being deleted, so a broken import leaves nothing. */
export class Import {
  private readonly urls = new UrlTable();
  private readonly wordCounts: number[] = [];
  private started: { row: CrawlRow; header: BundleHeader; options: CrawlOptions } | null = null;

  constructor(
    private readonly env: EngineEnv,
    private readonly id: string,
    readonly importer: Importer,
  ) {}

  get pages(): number {
    return this.urls.size;
  }

  private async start(header: BundleHeader): Promise<NonNullable<Import["started"]>> {
    const options: CrawlOptions = { ...optionsSchema.parse({}), url: header.startUrl, mode: "list", maxPages: 0 };
    await insertCrawl(this.env.DB, {
      id: this.id,
      user: this.importer.user,
      url: options.url,
      fingerprint: IMPORTED,
      created_at: Date.now(),
      state: "deleting",
      options: publicOptions(options),
      progress: firstProgress(0),
    });
    return { row: (await findCrawl(this.env.DB, this.id))!, header, options };
  }

  private record(writes: PageWrites, page: BundlePage): void {
    const { urls } = this;
    if (urls.findSpelling(page.url) !== NO_URL) return;
    if (urls.size >= this.importer.pageCap || urls.isFull) {
      throw new Problem(
        "too-large",
        `The bundle has more than the ${grouped(urls.size)} pages that you may store in a crawl.`,
      );
    }
    const id = urls.add(page.url, "list", NO_URL);
    urls.setState(id, "page", RESPONSE.status);
    urls.set(id, FIELD.internal, 1);
    const read = readOf(page);
    this.wordCounts.push(read.document.wordCount);
    writes.add({ id, response: RESPONSE, edges: new Uint32Array(), links: [], read, previous: null });
  }

  async add(bytes: Uint8Array): Promise<void> {
    const { DB } = this.env;
    const { header, pages } = await readBundle(inPieces(bytes), "The bundle");
    this.started ??= await this.start(header);
    const writes = new PageWrites(DB, this.started.row.no);
    const chunks = new Chunks(DB, this.started.row.no);
    const store = (): Promise<unknown> =>
      DB.batch([...writes.take(), ...this.urls.takePatches().map((it) => chunks.put("urls", this.urls.patches++, it))]);
    let characters = 0;
    for await (const batch of pages) {
      for (const page of batch) {
        characters += page.url.length + (page.title?.length ?? 0) + page.text.length + 500;
        if (characters > IMPORT_PART_CHARACTERS) {
          throw new Problem(
            "too-large",
            "The bundle holds too much for one request; send it in parts, as the import command does.",
          );
        }
        this.record(writes, page);
        if (writes.characters >= BATCH_CHARACTERS || writes.count >= BATCH_PAGES) await store();
      }
    }
    if (writes.count > 0) await store();
  }

  async finish(): Promise<void> {
    const { env, urls, pages } = this;
    const { row, header, options } = this.started!;
    if (pages === 0) throw new Problem("no-pages", "The bundle holds no pages.");
    const reader = new D1CrawlReader(env.DB, row.no);
    // A bundle has no links, so its pages all rank alike.
    const ranking = blankRanking(pages, Math.max(0, urls.find(header.startUrl)));
    ranking.ranks.pageRank = new Float32Array(pages).fill(1);
    ranking.ranks.priority = new Uint8Array(pages).fill(5);
    ranking.ranks.wordCount = Uint32Array.from(this.wordCounts);
    Object.assign(ranking.shape, { pages, listed: pages, rows: { links: 0, images: 0 } });
    const notices = [`It was imported from a bundle that was crawled at ${header.crawledAt}.`];
    const state = firstCheckpoint({ options, notices, isLean: true, isSchemeGuessed: false });
    noteGaps(state, ...(header.completeness?.gaps ?? []));
    const crawl = {
      ...gatheredCrawl({ reader, row, urls, site: await loadSite(reader) }, ranking, READ_BATCH.finished),
      ...ranking,
    };
    const progress = {
      ...firstProgress(pages),
      phase: "done" as const,
      percent: 100,
      crawled: pages,
      discovered: pages,
    };
    await env.DB.batch([
      ...putRanking(reader.chunks, ranking),
      updateCrawl(env.DB, row.no, {
        state: "complete",
        summary: summarise(crawl, row, state, Boolean(env.SITEWALK_LOCAL)),
        progress,
      }),
    ]);
  }
}
