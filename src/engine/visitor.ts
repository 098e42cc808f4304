import type { CrawlOptions } from "../model/options";
import { isConnectionFailure, isPage, NO_URL } from "../model/urls";
import { resolveFacts } from "../page/facts";
import { readPage } from "../page/read";
import { FIELD } from "../store/url-rows";
import { type DocumentOptions, responseMediaType } from "../web/document-types";
import { isSamePage, possibleOriginal } from "./aliases";
import { refreshedHeaders, validators } from "./conditional-requests";
import { type Downloader, storedResponse } from "./downloader";
import type { EarlierCrawl } from "./earlier-crawl";
import { type FetchResult, fileResult, type NoPage, noPage, pageResult, RETRIES } from "./fetch-result";
import type { PageFetch } from "./fetchers/fetcher";
import type { Frontier } from "./frontier/frontier";
import { chainStart } from "./frontier/redirect-chain";
import { isThrottle } from "./hosts/client";
import { type HealthMonitor, isGatewayFault } from "./hosts/health";
import type { RobotsFiles } from "./hosts/robots-files";
import type { ReadAhead } from "./read-ahead";
import { readerFor } from "./readers";
import type { Renderer } from "./rendering/renderer";
import type { Requester } from "./requester";
import type { Platform, Quota } from "./services";

const THROTTLED_TRIES = 3;
const ONLY_HTML: DocumentOptions = { documents: false, skipDocuments: [] };

interface VisitorParts {
  options: Pick<CrawlOptions, "fresh" | "headOnly"> & DocumentOptions;
  frontier: Frontier;
  addressGuard: Pick<Platform, "refusal">;
  robots: RobotsFiles;
  health: HealthMonitor;
  requester: Requester;
  downloader: Downloader;
  renderer: Pick<Renderer, "trustsHtml">;
  earlier: EarlierCrawl | null;
  quota: Quota | null;
  /** The URL that keeps killing the isolate, if one does. */
  culprit: number | null;
}

/** Whether the headers alone promise a page. A response with no clear type needs its body to tell. */
function promisesPage(response: PageFetch, options: DocumentOptions = ONLY_HTML): boolean {
  const type = responseMediaType(response.url, response.headers);
  return /^[a-z]+\/(?!unknown|\*)/.test(type) && readerFor(response, options) !== undefined;
}

/** A page of which only the headers are known. */
async function checkedPage(fetched: PageFetch): Promise<FetchResult> {
  const response = storedResponse(fetched, fetched.length ?? 0);
  const read = await readPage({ url: fetched.url, contentType: "text/html", body: new Uint8Array() });
  const facts = resolveFacts(fetched.url, read.document, response.headers);
  const nothing = { links: [], resources: [], blockKeys: [], blocks: [], previous: null };
  return { kind: "page", state: "checked", response, facts, read, ...nothing };
}

const isOutage = (result: FetchResult): boolean =>
  result.kind === "no-page" && (isConnectionFailure(result.detail?.cause) || isGatewayFault(result.status));

/** Finds out what is at one URL. It changes nothing in the crawl; the `Recorder` does that, in queue order. */
export class Visitor {
  /** The URL of the latest visit, for the progress. */
  current: string | null = null;

  constructor(private readonly parts: VisitorParts) {}

  async visit(id: number, readAhead: ReadAhead): Promise<FetchResult> {
    const { frontier, addressGuard, robots, quota, culprit } = this.parts;
    const url = frontier.urls.requestUrl(id);
    if (id === culprit) return noPage("failed", 0, { cause: "too-heavy" });
    if (addressGuard.refusal(url)) return noPage("private", 0, { cause: "private" });
    const refusal = await robots.refusal(url);
    // A site that is down now does not cost a continued crawl the pages that it already has.
    const known = refusal?.state === "robots" ? null : await this.earlierResult(id, url);
    if (known ?? refusal) return (known ?? refusal)!;
    if (quota && !frontier.queues.isCheck(id) && frontier.urls.get(id, FIELD.tries) === 0) await quota.takePage();
    return this.requestPatiently(id, url, readAhead);
  }

  private async earlierResult(id: number, url: string): Promise<FetchResult | null> {
    const { earlier, frontier } = this.parts;
    if (!earlier?.isContinued) return null;
    const result = await earlier.resultOf(url, (other) => {
      const otherId = frontier.urls.findSpelling(other);
      return otherId !== NO_URL && isPage(frontier.urls.state(otherId)) ? otherId : NO_URL;
    });
    // There may be a browser now for a page that got none.
    if (result?.kind === "page" && result.facts.shell && !this.parts.renderer.trustsHtml(result.facts)) return null;
    if (result?.kind !== "page" || !frontier.queues.isCheck(id)) return result;
    // It takes the same steps as the first time: a URL that was only to be checked is queued again as a page.
    return this.mayBePage(id) ? { kind: "needs-download" } : null;
  }

  /** Asks again while the site throttles, and once more if the whole server was restarting. */
  private async requestPatiently(id: number, url: string, readAhead: ReadAhead): Promise<FetchResult> {
    const { health } = this.parts;
    const { urls } = this.parts.frontier;
    const earlierTries = urls.get(id, FIELD.tries);
    const mostTries = earlierTries > 0 ? 1 : THROTTLED_TRIES;
    for (let throttled: NoPage | null = null, tries = 1; ; tries++) {
      const closure = await health.closure(url, urls.internal(id));
      if (closure) return throttled ? { ...throttled, isTransient: false } : noPage("host-down", 0, { note: closure });
      this.current = urls.url(id);
      let result = await this.request(id, url, readAhead);
      if (isOutage(result) && earlierTries >= RETRIES && urls.internal(id) && (await health.hasComeBack(url)))
        result = await this.request(id, url, readAhead);
      if (result.kind !== "no-page" || !result.isTransient || !isThrottle(result.status) || tries >= mostTries)
        return result;
      throttled = result;
    }
  }

  private async request(id: number, url: string, readAhead: ReadAhead): Promise<FetchResult> {
    const { frontier, requester, options } = this.parts;
    if (frontier.queues.isCheck(id)) {
      return requester.verify(url, (response) =>
        promisesPage(response, options) && this.mayBePage(id) ? { kind: "needs-download" } : fileResult(response),
      );
    }
    if (options.headOnly)
      return requester.verify(url, (response) =>
        promisesPage(response) ? checkedPage(response) : fileResult(response),
      );
    const original = possibleOriginal(frontier.urls, id);
    return (original !== NO_URL && (await this.aliasResult(url, original))) || this.fetchPage(id, url, readAhead);
  }

  /** Whether the user asked for this URL. A landing page from outside data is only there to be checked. */
  private isNamed(id: number): boolean {
    const { urls } = this.parts.frontier;
    return urls.get(id, FIELD.userGiven) === 1 && urls.origin(chainStart(urls, id)) !== "check";
  }

  /** Whether a URL that is only being checked was linked as a page would be, so that a page there belongs to the crawl. */
  private mayBePage(id: number): boolean {
    const { urls, scope } = this.parts.frontier;
    const first = chainStart(urls, id);
    const isOwn = urls.internal(id) && urls.internal(first);
    return isOwn && urls.origin(first) !== "resource" && !scope.skipReason(urls.requestUrl(id));
  }

  /** The result for a second spelling of a page, or null if it must be fetched as a page of its own. */
  private async aliasResult(url: string, original: number): Promise<FetchResult | null> {
    const { requester, frontier } = this.parts;
    const result = await requester.ask({ url, method: "HEAD", headers: {} }, (response) =>
      promisesPage(response) && isSamePage(frontier.urls, original, response)
        ? { kind: "alias", of: original, status: response.status }
        : { kind: "needs-download" },
    );
    const isThrottled = result.kind === "no-page" && isThrottle(result.status);
    return result.kind === "alias" || result.kind === "redirect" || isThrottled ? result : null;
  }

  /** Downloads a page, unless the site says that it is unchanged since the earlier crawl. */
  private async fetchPage(id: number, url: string, readAhead: ReadAhead): Promise<FetchResult> {
    const { requester, downloader, frontier, options } = this.parts;
    const earlier = await this.parts.earlier?.page(url);
    const isNamed = this.isNamed(id);
    const download = (response: PageFetch): Promise<FetchResult> =>
      downloader.download(id, response, readAhead, earlier?.reference ?? null, isNamed);
    const mayReuse = earlier && !options.fresh && this.parts.renderer.trustsHtml(earlier.document);
    if (
      mayReuse &&
      readerFor({ url, headers: earlier.response.headers }, options, isNamed) &&
      !frontier.needsText(id, earlier.document)
    ) {
      const request = { url, method: "GET" as const, headers: validators(earlier.response.headers) };
      const result = await requester.ask(request, (response) => {
        if (response.status !== 304) return download(response);
        const headers = refreshedHeaders(earlier.response.headers, response.headers);
        if (!headers) return { kind: "needs-download" };
        const stored = {
          ...storedResponse(response, earlier.response.bytes),
          status: earlier.response.status,
          headers,
        };
        return pageResult(url, stored, earlier, { read: null, blocks: null, previous: earlier.reference });
      });
      if (result.kind !== "needs-download") return result;
    }
    return requester.ask({ url, method: "GET", headers: {} }, download);
  }
}
