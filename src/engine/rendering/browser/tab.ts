import type { Protocol } from "devtools-protocol";
import { LIMITS } from "../../../model/limits";
import type { CrawlOptions } from "../../../model/options";
import { withoutFragment } from "../../../web/url";
import type { BodyRoom } from "./body-room";
import { BrowserLost, CommandFailed, type DevTools } from "./devtools";
import type { PageTraffic } from "./page-traffic";
import type { Answer } from "./subresources";
import watcher from "./watcher.page.js";

export type TabOptions = Pick<CrawlOptions, "userAgent" | "timeoutMs" | "waitMs">;

/** A page after its scripts have run. */
export interface Snapshot {
  /** Where the page's scripts have taken its address. */
  url: string;
  /** Null where the scripts left for another document, which is at `url`. */
  html: string | null;
  /** It shows nothing, or only that it is loading. */
  isEmpty: boolean;
  /** It was read although it had not come to rest. */
  isCut: boolean;
  /** The exceptions that its scripts did not catch. */
  errors: string[];
}

/** The page hung or crashed its tab. */
export class TabFailed extends Error {
  constructor(readonly how: "hung" | "crashed") {
    super(`The tab ${how}.`);
  }
}

/** Pages are laid out for the viewport. Nobody looks at the window, and a tiny one is cheap to paint. */
const VIEWPORT = { width: 1280, height: 1024, deviceScaleFactor: 1, mobile: false, dontSetVisibleSize: true };
const WINDOW = { width: 32, height: 32 };
/** A tab's process grows with every page, so it is replaced after this many. */
const MOST_PAGES = 200;
const MOST_STEPS = 400;
/** A page's HTML comes in pieces of this many characters, since a message may take six bytes for each. */
const PIECE = 500_000;
/** A large app takes seconds to start on a small machine, however short the timeout for requests is. */
const LEAST_PATIENCE_MS = 10_000;
/** A page may take this many timeouts in all, since it makes a chain of requests. */
const TIMEOUTS_PER_PAGE = 3;

/** The page that a tab is working on. */
interface Showing {
  url: string;
  /** The response to the tab's own navigation, until the browser has asked for it. */
  document: Answer | null;
  traffic: PageTraffic;
  /** The memory for its HTML. */
  room: BodyRoom;
  /** The document that its scripts asked for. The tab does not go there, since that is a page of its own. */
  leftFor: string | null;
  /** Makes the render fail at once. */
  abort(error: unknown): void;
}

/** A browser tab with cookies and storage of its own. It shows one page after another, and forgets each. */
export class Tab {
  private showing: Showing | null = null;
  private pages = 0;
  private isBroken = false;
  private cleared: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly devTools: DevTools,
    private readonly ids: { browserContextId: string; targetId: string; sessionId: string },
    private readonly options: TabOptions,
  ) {}

  static async open(devTools: DevTools, options: TabOptions): Promise<Tab> {
    const { browserContextId } = await devTools.send("Target.createBrowserContext", { disposeOnDetach: true });
    const { targetId } = await devTools.send("Target.createTarget", {
      url: "about:blank",
      browserContextId,
      ...WINDOW,
    });
    const { sessionId } = await devTools.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(devTools, { browserContextId, targetId, sessionId }, options);
    tab.listen();
    await Promise.all([
      devTools.send("Browser.setDownloadBehavior", { behavior: "deny", browserContextId }),
      tab.send("Fetch.enable", { patterns: [{ urlPattern: "*" }] }),
      tab.send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }),
      tab.send("Page.enable", {}),
      tab.send("Page.addScriptToEvaluateOnNewDocument", { source: watcher }),
      tab.send("Emulation.setUserAgentOverride", { userAgent: options.userAgent }),
      tab.send("Emulation.setDeviceMetricsOverride", VIEWPORT),
      tab.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
    return tab;
  }

  private readonly send: DevTools["send"] = (method, params) => this.devTools.send(method, params, this.ids.sessionId);

  private listen(): void {
    const breakWith = (error: Error): void => {
      this.isBroken = true;
      this.showing?.abort(error);
    };
    this.devTools.listen(
      this.ids.sessionId,
      {
        "Fetch.requestPaused": (event) => void this.answer(event),
        "Network.requestWillBeSent": (event) => {
          // Until the browser has asked for the document, a request is the previous page's.
          if (!this.showing?.document) this.showing?.traffic.started(event);
        },
        "Network.loadingFinished": ({ requestId }) => this.showing?.traffic.finished(requestId),
        "Network.loadingFailed": ({ requestId }) => this.showing?.traffic.finished(requestId),
        "Network.webSocketCreated": ({ url }) => this.showing?.traffic.noteSocket(url),
        "Page.frameRequestedNavigation": ({ frameId, url, reason, disposition }) => {
          const { showing } = this;
          if (!showing || showing.document || frameId !== this.ids.targetId || disposition !== "currentTab") return;
          const isAnotherDocument = url.startsWith("http") && withoutFragment(url) !== withoutFragment(showing.url);
          if (isAnotherDocument && reason !== "formSubmissionPost") showing.leftFor = url;
        },
        "Page.javascriptDialogOpening": ({ type }) =>
          void this.send("Page.handleJavaScriptDialog", { accept: type === "beforeunload" }).catch(() => {}),
        "Inspector.targetCrashed": () => breakWith(new TabFailed("crashed")),
      },
      () => breakWith(new BrowserLost()),
    );
  }

  private async answer(event: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    const { showing } = this;
    const { requestId, resourceType, frameId, request } = event;
    // What the previous page still asks for is left waiting, since an answer or an error would run its code again.
    if (!showing) return;
    const deliver = async (answer: Answer | null): Promise<void> => {
      if (this.showing !== showing) return;
      await (answer
        ? this.send("Fetch.fulfillRequest", {
            requestId,
            responseCode: answer.status,
            responsePhrase: "-",
            responseHeaders: answer.headers,
            body: answer.body,
          })
        : this.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" }));
    };
    try {
      const { document } = showing;
      if (!document) await showing.traffic.serve(event, deliver);
      else if (resourceType === "Document" && frameId === this.ids.targetId && request.method === "GET") {
        showing.document = null;
        await deliver(document);
      }
    } catch (error) {
      // The page may have cancelled the request meanwhile.
      if (!(error instanceof CommandFailed)) showing.abort(error);
    }
  }

  get isReusable(): boolean {
    return !this.isBroken && this.pages < MOST_PAGES;
  }

  /** Shows a page and reads it when it is ready. It throws `TabFailed` or `BrowserLost` if that cannot be done. */
  async render(
    page: Pick<Showing, "url" | "document" | "traffic" | "room">,
    pausedMs: () => number,
  ): Promise<Snapshot> {
    const aborted = Promise.withResolvers<never>();
    const showing: Showing = { ...page, leftFor: null, abort: aborted.reject };
    this.pages++;
    try {
      return await Promise.race([aborted.promise, this.load(showing, pausedMs)]);
    } catch (error) {
      this.isBroken = true;
      throw error instanceof CommandFailed ? new TabFailed("crashed") : error;
    } finally {
      this.showing = null;
      page.traffic.end();
    }
  }

  private async load(showing: Showing, pausedMs: () => number): Promise<Snapshot> {
    await this.unlessHung(this.cleared);
    this.showing = showing;
    await this.unlessHung(this.send("Page.navigate", { url: showing.url }));
    const isReady = await this.waitUntilReady(showing, pausedMs);
    const page = await this.evaluate<Snapshot & { length: number; usesDatabases: boolean }>(`finish(${PIECE})`);
    const html = String(page.html) + (await this.restOfHtml(Math.min(page.length, LIMITS.pageBytes), showing.room));
    this.cleared = this.clear(showing.url, page.usesDatabases);
    if (showing.leftFor) return { url: showing.leftFor, html: null, isEmpty: true, isCut: false, errors: [] };
    // The page's own scripts can change what the watcher returns.
    const errors = [page.errors].flat().map((error) => String(error).slice(0, 300).toWellFormed());
    return {
      url: String(page.url),
      html: html.toWellFormed(),
      isEmpty: page.isEmpty === true,
      isCut: !isReady,
      errors: errors.slice(0, 10),
    };
  }

  private async restOfHtml(length: number, room: BodyRoom): Promise<string> {
    // A string may take two bytes for each character.
    if (room.lacks(length)) await room.reserve(2 * length);
    let rest = "";
    for (let start = PIECE; start < length; start += PIECE)
      rest += await this.evaluate<string>(`piece(${start}, ${Math.min(start + PIECE, length)})`);
    return rest;
  }

  /**
   * Takes turns between waiting for the network and letting the page work, until a turn passes in which neither did
   * anything. Resolves to false if the page never came to rest.
   */
  private async waitUntilReady(showing: Showing, pausedMs: () => number): Promise<boolean> {
    const { traffic } = showing;
    const { timeoutMs, waitMs = 0 } = this.options;
    const earliest = Date.now() + waitMs;
    const latest = earliest + TIMEOUTS_PER_PAGE * Math.max(timeoutMs, LEAST_PATIENCE_MS) - pausedMs();
    for (let steps = 0, wasQuiet = false; steps < MOST_STEPS && Date.now() - pausedMs() < latest; ) {
      if (this.showing !== showing) return false;
      if (showing.leftFor) return true;
      if (!traffic.isQuiet || Date.now() < earliest) {
        wasQuiet = false;
        await traffic.nextChange();
      } else {
        const { changes } = traffic;
        const state = await this.evaluate<"working" | "unfinished" | "ready">(`step(${wasQuiet}, ${waitMs})`);
        steps++;
        wasQuiet = traffic.changes === changes;
        const isAtRest = wasQuiet && state !== "working" && !showing.leftFor;
        if (isAtRest && !(state === "unfinished" && traffic.releasePolls())) return true;
      }
    }
    return false;
  }

  private async evaluate<Result>(call: string): Promise<Result> {
    const expression = `__sitewalk.${call}`;
    const answer = this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    const { result, exceptionDetails } = await this.unlessHung(answer);
    if (exceptionDetails || !result.value) throw new TabFailed("crashed");
    return result.value;
  }

  /** Waits for the tab's answer. A page that waits for one of its requests has not hung. */
  private unlessHung<Result>(answer: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      // On a small or busy machine, a large app can run for longer than one timeout without a break.
      const patienceMs = Math.max(TIMEOUTS_PER_PAGE * this.options.timeoutMs, LEAST_PATIENCE_MS);
      const timer = setInterval(() => {
        if (this.showing?.traffic.active) return;
        clearInterval(timer);
        reject(new TabFailed("hung"));
      }, patienceMs);
      answer.then(resolve, reject).finally(() => clearInterval(timer));
    });
  }

  /** Removes what a page has stored. The watcher clears the rest, at the start of the next page. */
  private async clear(url: string, usesDatabases: boolean): Promise<void> {
    const storageTypes = "indexeddb,cache_storage,file_systems";
    await Promise.all([
      this.send("Network.clearBrowserCookies"),
      usesDatabases && this.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes }),
    ]).catch(() => {
      this.isBroken = true;
    });
  }

  /** Ends the tab's process too, even if it hangs. */
  close(): void {
    const { sessionId, browserContextId } = this.ids;
    this.devTools.forget(sessionId);
    this.devTools.send("Target.disposeBrowserContext", { browserContextId }).catch(() => {});
  }
}
