import { LIMITS } from "../../model/limits";
import type { CrawlOptions } from "../../model/options";
import type { DocumentFacts, PageRead, ReadOptions } from "../../model/page";
import { pageEncoding } from "../../page/decode";
import { readDecoded } from "../../page/read";
import { mediaTypeOf } from "../../web/media-type";
import { cleanUrl, resolvePageUrl, routeOf, withoutFragment } from "../../web/url";
import type { Checkpoint } from "../checkpoint";
import { type FetchedPage, type FetchResult, noPage, pageResult, type Redirect } from "../fetch-result";
import type { PageFetch } from "../fetchers/fetcher";
import type { Client } from "../hosts/client";
import type { RobotsFiles } from "../hosts/robots-files";
import { NoBrowser, type WordCounter } from "../services";
import type { Browser, Rendering } from "./browser/browser";
import { isPlain, noteTrial, scriptsAdd, templateOf } from "./templates";

interface RendererParts {
  options: CrawlOptions & ReadOptions;
  client: Client;
  robots: RobotsFiles;
  checkpoint: Pick<Checkpoint, "templateTrials" | "whyNoBrowser">;
  words: Pick<WordCounter, "read"> | null;
}

/** A page as the server sent it. */
export interface RawPage {
  response: Pick<PageFetch, "url" | "headers" | "cookies">;
  body: Uint8Array;
  result: FetchedPage & { read: PageRead };
}

const FAILURES = { hung: "Its scripts never stopped running.", crashed: "Its scripts crashed the browser's tab." };

/** A script that only adds a query, a last slash or an anchor to the address has not left the page. */
function isSameAddress(one: string, other: string): boolean {
  const key = (url: string): string =>
    new URL(url).pathname.replace(/\/+$/, "") + routeOf(url).replace(/\/*(\?.*)?$/, "");
  return key(one) === key(other);
}

/** Decides which pages need their scripts run, and reads those again from the browser. */
export class Renderer {
  private browser: Promise<Browser> | null = null;
  /** Why there is no browser, once that has turned out. */
  private whyNoBrowser: string | null = null;

  constructor(private readonly parts: RendererParts) {}

  private get rendersAll(): boolean {
    const { javascript, waitMs } = this.parts.options;
    return javascript === "always" || Boolean(waitMs);
  }

  /** Whether an unchanged response proves a page unchanged. It does not if scripts may bring the content. */
  trustsHtml({ shell, rendered, mayNeedScripts }: DocumentFacts): boolean {
    return this.parts.options.javascript === "never" || !(this.rendersAll || shell || rendered || mayNeedScripts);
  }

  /** The result for a page: the raw one where its HTML is enough, and otherwise what the browser shows. */
  async resultOf(raw: RawPage): Promise<FetchResult> {
    const { options, checkpoint } = this.parts;
    const { url } = raw.response;
    const { read } = raw.result;
    if (options.javascript === "never") return raw.result;
    if (this.rendersAll || read.document.shell || routeOf(url)) return this.render(raw);
    if (!read.document.mayNeedScripts) return raw.result;
    const template = templateOf(url, read);
    if (isPlain(checkpoint.templateTrials ?? {}, template)) return raw.result;
    const result = await this.render(raw);
    const hasAdded = result.kind !== "page" || scriptsAdd(read, result.read!);
    const isTrial = result !== raw.result && (result.kind === "page" || result.kind === "redirect");
    return isTrial ? { ...result, trial: { template, hasAdded, raw: raw.result } } : result;
  }

  /**
   * Learns from a result, in queue order. A page may have been rendered while the trials before it were under way. If
   * they have since shown its template to be plain, its raw result counts, as it would have without the overlap.
   */
  readonly settle = (result: FetchResult): FetchResult => {
    if ((result.kind !== "page" && result.kind !== "redirect") || !result.trial) return result;
    const { template, hasAdded, raw } = result.trial;
    const { checkpoint } = this.parts;
    checkpoint.templateTrials ??= {};
    if (isPlain(checkpoint.templateTrials, template)) return raw;
    noteTrial(checkpoint.templateTrials, template, hasAdded);
    return result;
  };

  private async render(raw: RawPage): Promise<FetchResult> {
    const { url } = raw.response;
    const rendering = await this.runScripts(raw);
    if (!rendering) return raw.result;
    if ("failure" in rendering) {
      const note = FAILURES[rendering.failure];
      if (raw.result.facts.shell || routeOf(url)) return noPage("failed", 0, { cause: "scripts", note });
      raw.result.read.document.cut.push(`${note} It was read without them.`);
      return raw.result;
    }
    const to = resolvePageUrl(rendering.url) ?? url;
    if (rendering.html === null ? cleanUrl(to) !== cleanUrl(url) : !isSameAddress(to, url)) {
      const { status } = raw.result.response;
      return { kind: "redirect", status, to, isRefresh: true, setsCookie: false } satisfies Redirect;
    }
    if (rendering.html === null) return raw.result;
    const read = await this.readRendered(raw, { ...rendering, html: rendering.html });
    const { response, previous } = raw.result;
    return pageResult(url, response, read, { read, blocks: read.content.blocks, previous });
  }

  /** Reads what the browser showed. This is the one place that has both reads of a page, and its scripts' errors. */
  private async readRendered(
    raw: RawPage,
    { html, isEmpty, isCut, errors, failedRequests }: Exclude<Rendering, { failure: string }> & { html: string },
  ): Promise<PageRead> {
    const { options, words } = this.parts;
    const { url, headers } = raw.response;
    const read = await readDecoded(withoutFragment(url), html, { ...options, route: routeOf(url) });
    const { document } = read;
    document.rendered = { errors, failedRequests };
    document.shell = isEmpty;
    document.mayNeedScripts = undefined;
    if (isCut) document.cut.push("The page's scripts were still at work when it was read.");
    if (html.length >= LIMITS.pageBytes)
      document.cut.push(`Only the first ${LIMITS.pageBytes / 2 ** 20} MB of the rendered page were read.`);
    await words?.read(html, { ...headers, "content-type": "text/html" }, read);
    return read;
  }

  /** Resolves to null if there is no browser. */
  private async runScripts({ response, body }: RawPage): Promise<Rendering | null> {
    const { options, client, robots, checkpoint } = this.parts;
    if (this.whyNoBrowser) return null;
    // A crawl of a static site never loads the browser's code.
    this.browser ??= import("./browser/browser").then(
      ({ Browser }) => new Browser(client.platform.browser, client, robots, options),
    );
    const { url, headers, cookies } = response;
    const sentType = headers["content-type"] ?? null;
    const mediaType = mediaTypeOf(sentType) === "application/xhtml+xml" ? "application/xhtml+xml" : "text/html";
    const contentType = `${mediaType}; charset=${await pageEncoding({ contentType: sentType, body })}`;
    try {
      const browser = await this.browser;
      client.budget.throwIfStopped();
      return await browser.render({ url, contentType, headers, cookies, body });
    } catch (error) {
      if (!(error instanceof NoBrowser)) throw error;
      this.whyNoBrowser = checkpoint.whyNoBrowser = error.message;
      return null;
    }
  }

  close(): void {
    void this.browser?.then((browser) => browser.close());
  }
}
