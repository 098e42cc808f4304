import { HTML, pageMediaType } from "../analysis/media-type";
import type { PageSpeedResult, SiteChecks } from "../model/checks";
import type { Resource } from "../model/page";
import { FLAG, type Ranks } from "../model/ranks";
import type { StoredCrawl, StoredPage } from "../model/stored";
import { isPage, NO_URL, type UrlIndex } from "../model/urls";
import { robotsFor } from "../web/robots";
import { originOf } from "../web/url";
import { Facets } from "./facets";
import { HreflangSets } from "./hreflang-sets";
import { IdSet } from "./id-set";
import { notFoundText } from "./not-found";
import type { Page } from "./page";
import { emptyPageTypeCounts, pageType } from "./page-type";
import { Templates } from "./templates";

/** What was gathered besides the crawl itself. */
export interface Gathered {
  checks: SiteChecks | null;
  pagespeed: PageSpeedResult[] | null;
  onCloudflare: boolean;
}

export type PageRow = StoredPage<"response" | "facts" | "signals" | "edges"> & { resources?: Resource[] };

/** A stored crawl as the rules see it. */
export class Site {
  readonly urls: UrlIndex;
  readonly ranks: Ranks;
  readonly startUrl: string;
  readonly origin: string;
  readonly now: number;
  /** Faults of the whole site. Each is reported once, and the site is otherwise audited as if it were indexable. */
  readonly whollyNoindex: boolean;
  readonly whollyBlocked: boolean;
  readonly mirrored: boolean;
  /** robots.txt disallows something, for someone. */
  readonly hasDisallow: boolean;
  readonly facets: Facets;
  /** HTML pages that were read, which leaves out empty JavaScript shells. */
  readonly pageCount: number = 0;
  readonly indexableHtmlCount: number = 0;
  /** The counts of `crawl.shape`, without the pages that are not HTML. */
  readonly htmlShape: { pages: number; noindex: number };
  private readonly totalPageRank: number;

  // These fill as the pages are seen.
  readonly templates = new Templates();
  readonly pageTypes = emptyPageTypeCounts();
  /** What some other page links to. */
  readonly linked: IdSet;
  readonly hreflang = new HreflangSets((url) => this.find(url));
  judgedCount = 0;
  nofollowCount = 0;
  hasTags = false;
  hasCdn = false;
  private readonly templateOf: Int16Array;
  /** The total PageRank of the pages of each media type. */
  private readonly pageRankByType = new Map<string, number>();

  private readonly googlebot: ReturnType<typeof robotsFor> | null;
  private readonly blockedIds: IdSet;
  private readonly indexableIds: IdSet;
  private readonly odd: IdSet;

  constructor(
    readonly crawl: StoredCrawl,
    readonly gathered: Gathered,
    leastFacets: number,
  ) {
    const { urls, ranks, site } = crawl;
    this.urls = urls;
    this.ranks = ranks;
    this.startUrl = crawl.startId === NO_URL ? crawl.options.url : urls.url(crawl.startId);
    this.origin = originOf(this.startUrl);
    this.now = Date.parse(crawl.startedAt);
    this.hasDisallow = /disallow[ \t]*:[ \t]*\S/i.test(site.robots?.text ?? "");
    this.googlebot = this.hasDisallow ? robotsFor(site.robots!, "Googlebot") : null;
    this.whollyBlocked =
      this.googlebot?.verdict(`${this.origin}/`).allowed === false && !this.googlebot.verdict(this.startUrl).allowed;
    this.whollyNoindex = crawl.shape.whollyNoindex;
    this.linked = new IdSet(urls.size);
    this.blockedIds = new IdSet(urls.size);
    this.indexableIds = new IdSet(urls.size);
    this.odd = new IdSet(urls.size);
    this.templateOf = new Int16Array(urls.size).fill(-1);

    this.htmlShape = { pages: crawl.shape.pages, noindex: crawl.shape.noindex };
    let totalPageRank = 0;
    let abroad = 0;
    let atHome = 0;
    for (let id = 0; id < urls.size; id++) {
      const state = urls.state(id);
      totalPageRank += ranks.pageRank[id]!;
      if (this.googlebot && urls.internal(id) && this.blockingRule(urls.url(id))) this.blockedIds.add(id);
      if (this.blocked(id) || !(isPage(state) || state === "file" || state === "max-pages" || state === "external"))
        this.odd.add(id);
      if (state !== "page") continue;
      if (!this.isHtml(id)) {
        this.htmlShape.pages--;
        if (this.has(id, FLAG.noindex)) this.htmlShape.noindex--;
        continue;
      }
      this.pageCount++;
      const canonical = ranks.canonical[id]!;
      if (
        this.has(id, FLAG.canonicalElsewhere) &&
        (canonical === NO_URL || originOf(urls.url(canonical)) !== originOf(urls.url(id)))
      )
        abroad++;
      else if (canonical !== NO_URL) atHome++;
    }
    this.totalPageRank = totalPageRank;
    this.mirrored = abroad > 0 && atHome === 0 && abroad > this.pageCount / 2;
    for (let id = 0; id < urls.size; id++) {
      const open = urls.state(id) === "page" && !this.noindex(id) && !this.canonicalised(id) && !this.blocked(id);
      if (open) this.indexableIds.add(id);
      if (open && this.isHtml(id)) this.indexableHtmlCount++;
    }
    this.facets = new Facets(urls, (id) => this.indexable(id) && this.isHtml(id), leastFacets);
  }

  has(id: number, flag: number): boolean {
    return (this.ranks.flags[id]! & flag) !== 0;
  }

  isHtml(id: number): boolean {
    return !this.has(id, FLAG.notHtml);
  }

  /** The total PageRank of the pages whose media type is accepted. It is final once every page has been prepared. */
  pageRankOf(accepts: (mediaType: string) => boolean): number {
    let total = this.totalPageRank;
    for (const [mediaType, pageRank] of this.pageRankByType) if (!accepts(mediaType)) total -= pageRank;
    return total;
  }

  noindex(id: number): boolean {
    return !this.whollyNoindex && this.has(id, FLAG.noindex);
  }

  canonicalised(id: number): boolean {
    return !this.mirrored && this.has(id, FLAG.canonicalElsewhere);
  }

  /** Disallowed for Googlebot. */
  blocked(id: number): boolean {
    return this.blockedIds.has(id);
  }

  indexable(id: number): boolean {
    return this.indexableIds.has(id);
  }

  get indexableCount(): number {
    return this.indexableIds.size;
  }

  /** The robots.txt line that closes a URL to Googlebot. */
  blockingRule(url: string): string | null {
    if (!this.googlebot || this.whollyBlocked || !url.startsWith(`${this.origin}/`)) return null;
    const { allowed, line, text } = this.googlebot.verdict(url);
    return allowed ? null : `robots.txt line ${line}: ${text}`;
  }

  /** How a URL failed; null if it works, was not asked for, or only turned the crawler away. */
  failure(id: number): string | null {
    if (id === NO_URL) return null;
    const state = this.urls.state(id);
    if (state === "error") return `answers ${this.urls.status(id)}`;
    const cause = state === "failed" ? (this.urls.detail(id).cause ?? "connection") : null;
    return cause && !["private", "too-heavy", "unreadable"].includes(cause) ? `gives no answer (${cause})` : null;
  }

  redirects(id: number): boolean {
    return id !== NO_URL && this.urls.state(id) === "redirect";
  }

  /** The id of a URL, or of the page that it is a second spelling of. */
  find(url: string): number {
    const id = this.urls.find(url);
    return id !== NO_URL && this.urls.state(id) === "alias" ? this.urls.target(id) : id;
  }

  template(id: number): number {
    return this.templateOf[id] ?? -1;
  }

  /** Takes a stored page in, and gives it back as the rules see it. */
  see(row: PageRow): Page {
    const { id, url, signals, edges, facts, response } = row;
    const mediaType = pageMediaType(response.headers);
    const isHtml = mediaType === HTML;
    const type = !isHtml ? "other" : pageType(url, signals, this.has(id, FLAG.legal));
    // An error page or an empty one has that one fault, and no content to judge.
    const isEmpty = isHtml && Boolean(signals.marks.emptyBody || signals.marks.notHtml || notFoundText(row));
    const oddLinks = new Set<number>();
    for (let at = 0; at < edges.length; at++) {
      const target = edges[at]! >>> 1;
      if (target !== id) this.linked.add(target);
      if (this.odd.has(target)) oddLinks.add(target);
    }
    const page: Page = {
      id,
      url,
      signals,
      edges,
      facts,
      response,
      mediaType,
      type,
      oddLinks,
      resources: (row.resources ?? []).map(({ url, kind }) => ({
        url,
        kind,
        id: this.crawl.options.resources ? this.find(url) : NO_URL,
      })),
      indexable: this.indexable(id) && !isEmpty,
    };
    this.pageRankByType.set(mediaType, (this.pageRankByType.get(mediaType) ?? 0) + this.ranks.pageRank[id]!);
    if (isHtml) this.countHtmlPage(page);
    return page;
  }

  private countHtmlPage(page: Page): void {
    const { id, url, type, signals, facts, response } = page;
    this.facets.see(page);
    if (page.indexable) this.hreflang.add(id, facts.alternates);
    if (page.indexable) this.templateOf[id] = this.templates.add(url, type, signals.layout);
    this.hasCdn ||= "cf-cache-status" in response.headers || "x-cache" in response.headers;
    // The page is counted last, so that one on which a step above throws does not count as judged.
    this.pageTypes[type]++;
    if (page.indexable) this.judgedCount++;
    if (facts.nofollow) this.nofollowCount++;
    this.hasTags ||= signals.tags !== undefined;
  }
}
