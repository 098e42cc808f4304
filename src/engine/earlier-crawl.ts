import { openedBytes, READ_BATCH, urlsOf } from "../memory/shares";
import { LIMITS } from "../model/limits";
import { isPage, isUnvisited, NO_URL } from "../model/urls";
import type { CrawlReader, CrawlStore } from "../store/crawl-store";
import type { PageWith } from "../store/page-reads";
import type { UrlTable } from "../store/url-table";
import { type FetchedPage, type FetchResult, noPage, pageResult } from "./fetch-result";
import type { InvocationBudget } from "./invocation-budget";
import type { ReserveMemory } from "./services";

const PARTS = ["response", "document", "links", "resources", "blockKeys", "textKey", "reusableSections"] as const;

/** `content` is loaded only for a crawl that is being continued. */
type StoredPage = PageWith<(typeof PARTS)[number]> & Partial<PageWith<"content">>;
export type EarlierPage = StoredPage & { reference: NonNullable<FetchedPage["previous"]> };

const PAGES_AT_ONCE = 48;
const HELD_BATCHES = 3;

/**
 * An earlier crawl of the same site. A repeated crawl reuses its pages where the site answers 304. A continued crawl
 * takes over all of its results without asking the site.
 */
export class EarlierCrawl {
  private readonly held: Map<number, StoredPage>[] = [];
  private loading: Promise<unknown> | null = null;

  private constructor(
    readonly reader: CrawlReader,
    readonly urls: UrlTable,
    private readonly budget: InvocationBudget,
    /** This crawl continues the earlier one. */
    readonly isContinued: boolean,
    readonly brokeOff: boolean,
  ) {}

  static async open(
    store: Pick<CrawlStore, "findEarlier">,
    budget: InvocationBudget,
    reserveMemory: ReserveMemory,
  ): Promise<EarlierCrawl | null> {
    const earlier = await store.findEarlier();
    if (!earlier) return null;
    const { row, reader } = earlier;
    // Both URL tables would not fit in memory, so every page is fetched again.
    if (urlsOf(row) > LIMITS.trackedUrls) return null;
    reserveMemory(openedBytes(row));
    const brokeOff = row.summary?.completeness.state === "broken";
    return new EarlierCrawl(reader, await reader.loadUrls(), budget, row.state === "superseded", brokeOff);
  }

  private hasPage(id: number): boolean {
    return id !== NO_URL && isPage(this.urls.state(id));
  }

  async page(url: string): Promise<EarlierPage | null> {
    const id = this.urls.findSpelling(url);
    if (!this.hasPage(id)) return null;
    const find = (): StoredPage | undefined => this.held.find((batch) => batch.has(id))?.get(id);
    while (!find() && this.loading) await this.loading;
    if (!find()) {
      this.loading = this.load(id).finally(() => {
        this.loading = null;
      });
      await this.loading;
    }
    const page = find();
    if (!page) return null;
    const { textKey, reusableSections } = page;
    return { ...page, reference: { key: this.reader.pageKey(id), textKey, reusableSections } };
  }

  /** Pages mostly come in the order of last time, so the next ones are read with this one. */
  private async load(first: number): Promise<void> {
    const ids: number[] = [];
    for (let id = first; id < this.urls.size && ids.length < PAGES_AT_ONCE; id++) if (this.hasPage(id)) ids.push(id);
    // A continued crawl makes no requests at first, so nothing else would end its alarm.
    if (this.isContinued) await this.budget.step();
    const parts = [...PARTS, ...(this.isContinued ? (["content"] as const) : [])];
    for await (const batch of this.reader.pages(this.urls, READ_BATCH.running).batches(parts, ids)) {
      if (this.held.push(new Map(batch.map((page) => [page.id, page]))) > HELD_BATCHES) this.held.shift();
      return;
    }
  }

  /**
   * For a continued crawl, the result that a URL had before, or null if it must be requested. `idNow` gives a URL's id
   * in the new crawl if it is a page there.
   */
  async resultOf(url: string, idNow: (url: string) => number): Promise<FetchResult | null> {
    const { urls } = this;
    const id = this.isContinued ? urls.findSpelling(url) : NO_URL;
    if (id === NO_URL || isUnvisited(urls.state(id))) return null;
    const [state, status, target] = [urls.state(id), urls.status(id), urls.target(id)];
    if (isPage(state)) {
      const page = (await this.page(url))!;
      const result = pageResult(url, page.response, page, {
        read: null,
        blocks: page.content!.blocks,
        previous: page.reference,
      });
      return result.kind === "page" && state === "checked" ? { ...result, state } : result;
    }
    if (state === "redirect" || state === "alias") {
      if (target === NO_URL) return null;
      const to = urls.requestUrl(target);
      if (state === "alias") return idNow(to) === NO_URL ? null : { kind: "alias", of: idNow(to), status };
      // After a break, a redirect may be the way to the login form of a session that had ended.
      if (this.brokeOff) return null;
      return { kind: "redirect", status, to, isRefresh: urls.detail(id).refresh === true, setsCookie: false };
    }
    // After a break, the failures are what the user wants tried again.
    if (this.brokeOff && state !== "file") return null;
    const detail = urls.detail(id);
    return noPage(state, status, Object.keys(detail).length > 0 ? detail : undefined);
  }
}
