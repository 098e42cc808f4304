import { LIMITS } from "../../model/limits";
import type { Cases, SitemapEntry, SitemapFile } from "../../model/site";
import { NO_URL } from "../../model/urls";
import { FIELD } from "../../store/url-rows";
import { type Exchange, FetchFailure } from "../../web/http";
import { readSitemap, w3cDate } from "../../web/sitemap";
import { hostOf, originOf, resolveUrl } from "../../web/url";
import { noteGaps, type SiteState } from "../checkpoint";
import { TIER } from "../frontier/queues";
import type { Gathering } from "../gathering";
import { tableBytes } from "../memory";

type Pending = NonNullable<SiteState["pendingSitemaps"]>[number];

const READ_TIMEOUT_MS = 60_000;
/** A file that goes on past the first number may have as many entries as the protocol allows. */
const ENTRIES = { few: 2000, most: 50_000 };
const DAY_MS = 86_400_000;

export const looksLikeSitemap = (url: string): boolean =>
  /(\.(xml|txt|rss|atom)(\.gz)?|\/(feed|rss|sitemap)\/?)(\?|$)/i.test(url);

function note(cases: Cases, sample: string): void {
  if (cases.count++ < 3) cases.samples.push(sample.slice(0, 200));
}

function firstSitemaps({ site, urls, state, robots, options }: Gathering): Pending[] {
  if (options.mode === "sitemap" && looksLikeSitemap(options.url))
    return [{ url: options.url, declared: true, nesting: 0 }];
  const usual = `${originOf(urls.written(state.startId))}/sitemap.xml`;
  const named = site.robots ? robots.adopt(site.robots).robots.sitemaps : [];
  const declared = [...new Set(named.flatMap((url) => resolveUrl(url, usual) ?? []))].slice(0, LIMITS.sitemapFiles);
  const pending = declared.map((url) => ({ url, declared: true, nesting: 0 }));
  return declared.includes(usual) || robots.objection(usual)
    ? pending
    : [...pending, { url: usual, declared: false, nesting: 0 }];
}

function addEntry(
  gathering: Gathering,
  file: SitemapFile,
  { nesting }: Pending,
  entry: SitemapEntry,
  seen: Set<number>,
): void {
  const { site, scope, frontier, urls, options, seed } = gathering;
  file.entries++;
  file.hasAlternates ||= entry.alternates.length > 0;
  const isAbsolute = /^https?:\/\//i.test(entry.loc);
  const url = isAbsolute || entry.loc.startsWith("/") ? resolveUrl(entry.loc, file.url) : null;
  if (!url || !isAbsolute) note(file.invalid, entry.loc);
  if (!url || url.length > LIMITS.urlLength) return;
  if (entry.isSitemap) {
    const pending = site.pendingSitemaps!;
    if (url === file.url || [...pending, ...site.sitemaps].some((known) => known.url === url)) return;
    if (nesting < LIMITS.sitemapNesting && pending.length + site.sitemaps.length < LIMITS.sitemapFiles) {
      pending.push({ url, declared: true, nesting: nesting + 1 });
    } else site.sitemapsRead = false;
    return;
  }
  if (!scope.isInternal(url)) {
    note(file.foreign, url);
    return;
  }
  // No link reaches such a page, so it is past any depth limit.
  const depth =
    options.mode === "links" && !seed.startsAtSitemap && options.maxDepth !== undefined ? options.maxDepth + 1 : 0;
  const id = frontier.offer(url, { origin: "sitemap", from: NO_URL, tier: TIER.named, depth });
  if (id === NO_URL) return;
  if (seen.has(id)) note(file.repeated, url);
  seen.add(id);
  const lastmod = entry.lastmod === null ? null : w3cDate(entry.lastmod);
  if (entry.lastmod !== null && (!lastmod || Date.parse(lastmod) > Date.now() + DAY_MS))
    note(file.badLastmod, `${url} ${entry.lastmod}`);
  const priority = entry.priority !== null && entry.priority >= 0 && entry.priority <= 1 ? entry.priority : null;
  if (!urls.get(id, FIELD.inSitemap)) urls.listInSitemap(id, priority, lastmod);
}

async function readFile(gathering: Gathering, file: SitemapFile, pending: Pending, exchange: Exchange): Promise<void> {
  exchange.allow(Math.max(READ_TIMEOUT_MS, gathering.options.timeoutMs));
  const reader = readSitemap(exchange.stream());
  // The first entries are read ahead, while the run can still stop for lack of memory and lose nothing.
  const ahead = [await reader.next()];
  let entries = 0;
  for (let last = ahead[0]!; !last.done && entries < ENTRIES.few; ahead.push(last)) {
    entries += last.value.length;
    last = await reader.next();
  }
  gathering.slice.check();
  gathering.reserve(tableBytes(entries < ENTRIES.few ? entries : ENTRIES.most));
  // A file is recorded whole or not at all.
  gathering.ledger.isHeld = true;
  const seen = new Set<number>();
  for (;;) {
    const { done, value } = ahead.shift() ?? (await reader.next());
    gathering.slice.check();
    if (done) {
      file.bytes = value.bytes;
      file.error = value.kind === null ? (value.error ?? "It is not a sitemap.") : value.error;
      gathering.slice.read(value.bytes);
      gathering.state.bytes += value.bytes;
      return;
    }
    for (const entry of value) addEntry(gathering, file, pending, entry, seen);
  }
}

async function fetchFile(gathering: Gathering, pending: Pending): Promise<SitemapFile | null> {
  const { client, site } = gathering;
  const none = (): Cases => ({ count: 0, samples: [] });
  const file: SitemapFile = {
    url: pending.url,
    declared: pending.declared,
    status: 0,
    error: null,
    entries: 0,
    bytes: 0,
    invalid: none(),
    foreign: none(),
    repeated: none(),
    badLastmod: none(),
    hasAlternates: false,
  };
  let exchange: Exchange | undefined;
  try {
    exchange = await client.follow(pending.url, { timeoutMs: client.fileTimeoutMs }, pending.declared ? 3 : 2);
    // /sitemap.xml often redirects to a file that robots.txt has named already.
    if (site.sitemaps.some((read) => read.url === exchange!.url)) return null;
    Object.assign(file, { url: exchange.url, status: exchange.status });
    if (!exchange.ok) return { ...file, error: `It answered ${exchange.status}.` };
    await readFile(gathering, file, pending, exchange);
    return file;
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    return { ...file, error: `It could not be fetched: ${error.message}.` };
  } finally {
    exchange?.close();
  }
}

/** A sitemap that is gone lists no pages. One that failed in another way lists some that the crawl has not seen. */
const hidesPages = ({ error, declared, entries, status }: SitemapFile): boolean =>
  error !== null && (declared || entries > 0) && status !== 404 && status !== 410;

/** Reads the site's sitemaps, queues the pages that no link has reached, and notes what each says of a page. */
export async function readSitemaps(gathering: Gathering): Promise<void> {
  const { site, options, ledger, state } = gathering;
  if (!site.pendingSitemaps) {
    site.pendingSitemaps = firstSitemaps(gathering);
    site.sitemapsRead = true;
  }
  // A small crawl of a huge site need not read all of its sitemaps.
  const isEnough = (): boolean =>
    site.sitemaps.length >= Math.min(LIMITS.sitemapFiles, 50 + options.maxPages / 10) ||
    site.sitemaps.reduce((sum, file) => sum + file.entries, 0) >= Math.max(50_001, options.maxPages * 2);
  while (site.pendingSitemaps.length > 0 && !isEnough() && !gathering.urls.isFull) {
    if (gathering.client.closedHosts.has(hostOf(site.pendingSitemaps[0]!.url))) break;
    const file = await fetchFile(gathering, site.pendingSitemaps[0]!);
    site.pendingSitemaps.shift();
    if (file) site.sitemaps.push(file);
    if (file?.error && (file.declared || file.entries > 0)) site.sitemapsRead = false;
    gathering.siteChanged();
    ledger.isHeld = false;
    if (file && file.entries > 1000) await ledger.commit();
  }
  if (site.pendingSitemaps.length > 0) {
    site.sitemapsRead = false;
    const message = `${site.pendingSitemaps.length} of the site's sitemaps were not read.`;
    const closure = gathering.client.closedHosts.get(hostOf(site.pendingSitemaps[0]!.url));
    if (closure) noteGaps(state, { cause: "host-down", message: closure });
    // A crawl that has queued all that it may fetch would lack their pages anyway.
    else if (state.counted + gathering.frontier.queues.pages > options.maxPages) state.notices.push(message);
    else noteGaps(state, { cause: "cap", message });
  }
  const lost = options.mode === "sitemap" && site.sitemaps.find(hidesPages);
  if (lost) noteGaps(state, { cause: "listing", message: `The sitemap ${lost.url} was not read whole. ${lost.error}` });
  site.pendingSitemaps = [];
  gathering.siteChanged();
}
