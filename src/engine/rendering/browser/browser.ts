import type { CrawlOptions } from "../../../model/options";
import type { Client } from "../../hosts/client";
import type { RobotsFiles } from "../../hosts/robots-files";
import { Stopped } from "../../invocation-budget";
import { type BrowserService, NoBrowser } from "../../services";
import { BodyRoom } from "./body-room";
import { BrowserLost, CommandFailed, DevTools } from "./devtools";
import { PageTraffic } from "./page-traffic";
import { type Answer, cookieHeaders, Subresources } from "./subresources";
import { type Snapshot, Tab, TabFailed, type TabOptions } from "./tab";

/** A page as the crawl has fetched it. The browser is given this, and does not fetch the page again. */
export interface Document {
  url: string;
  contentType: string;
  headers: Record<string, string>;
  cookies: string[];
  body: Uint8Array;
}

export type Rendering =
  (Snapshot & { failedRequests: string[]; wasTurnedAway: boolean }) | { failure: "hung" | "crashed" };

const MOST_TABS = 8;
/** Cloudflare bills a browser's time, and starts one every 20 seconds at most on its Free plan. */
const IDLE_MS = 20_000;
const OPENING_MS = 60_000;
/** How long a crawl waits for a browser while other crawls use them all. */
const LONGEST_WAIT_MS = 10 * 60_000;
const TRIES = { crashed: 2, lost: 3 };

function answerOf({ contentType, headers, cookies, body }: Document): Answer {
  const policy = headers["content-security-policy"];
  const kept = [{ name: "content-type", value: contentType }, ...cookieHeaders(cookies)];
  if (policy) kept.push({ name: "content-security-policy", value: policy });
  return { status: 200, headers: kept, body: body.toBase64() };
}

/** A crawl's browser. It connects when a page needs it, keeps a few tabs for reuse, and lets go when it is idle. */
export class Browser {
  private connection: Promise<DevTools> | null = null;
  private readonly freeTabs: Tab[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly subresources: Subresources;
  private readonly timeouts = new Map<string, number>();
  private pagesUnderWay = 0;
  private idleTimer: ReturnType<typeof setTimeout> | null = null;
  private isClosed = false;

  constructor(
    private readonly service: BrowserService,
    private readonly client: Client,
    robots: RobotsFiles,
    private readonly options: TabOptions & Pick<CrawlOptions, "concurrency">,
  ) {
    this.subresources = new Subresources(client, robots);
  }

  readonly newRoom = (): BodyRoom => new BodyRoom(this.client.budget, this.options.timeoutMs);

  /** Runs a page's scripts. A large result is reserved in `room`. It throws `NoBrowser` if there is no browser to be had. */
  async render(document: Document, room: BodyRoom): Promise<Rendering> {
    clearTimeout(this.idleTimer!);
    if (++this.pagesUnderWay > Math.min(this.options.concurrency, MOST_TABS))
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.renderPatiently(document, room);
    } finally {
      this.waiting.shift()?.();
      if (--this.pagesUnderWay === 0 && !this.isClosed) this.idleTimer = setTimeout(() => this.disconnect(), IDLE_MS);
    }
  }

  /** A crash may be the doing of an earlier page or of the system, so the page gets another try in a new tab. */
  private async renderPatiently(document: Document, room: BodyRoom): Promise<Rendering> {
    for (let tries = 1; ; tries++) {
      let tab: Tab | undefined;
      try {
        tab = await this.takeTab(tries > 1);
        const traffic = new PageTraffic(document.url, this.subresources, this.timeouts, this.newRoom);
        // An earlier try must not hold memory that this one's requests would wait for.
        room.release();
        const rendering = tab.render(
          { url: document.url, document: answerOf(document), traffic, room },
          () => this.client.budget.closedMs,
        );
        const snapshot = await this.client.budget.keepAwake(rendering);
        const errors = snapshot.errors.filter((error) => !traffic.mayHaveCaused(error));
        return { ...snapshot, errors, failedRequests: traffic.failures, wasTurnedAway: traffic.wasTurnedAway };
      } catch (error) {
        if (this.isClosed) throw new Stopped();
        if (error instanceof TabFailed) {
          if (error.how === "hung" || tries >= TRIES.crashed) return { failure: error.how };
        } else if (!(error instanceof BrowserLost)) throw error;
        else if (tries >= TRIES.lost && tab) return { failure: "crashed" };
        else if (tries >= TRIES.lost) throw new NoBrowser("The browser keeps stopping before it has opened a tab.");
      } finally {
        if (tab?.isReusable) this.freeTabs.push(tab);
        else tab?.close();
      }
    }
  }

  private async takeTab(mustBeNew: boolean): Promise<Tab> {
    for (let tab = this.freeTabs.pop(); tab; tab = this.freeTabs.pop()) {
      if (tab.isReusable && !mustBeNew) return tab;
      tab.close();
    }
    if (this.isClosed) throw new Stopped();
    this.connection ??= this.connect();
    const { connection } = this;
    const devTools = await connection;
    const timer = setTimeout(() => devTools.close(), OPENING_MS);
    try {
      return await Tab.open(devTools, this.options);
    } catch (error) {
      if (this.connection === connection) this.disconnect();
      throw error instanceof CommandFailed ? new BrowserLost() : error;
    } finally {
      clearTimeout(timer);
    }
  }

  private async connect(): Promise<DevTools> {
    const { budget } = this.client;
    for (const until = Date.now() + LONGEST_WAIT_MS; Date.now() < until; ) {
      const session = await this.service.connect();
      if ("socket" in session) {
        const { connection } = this;
        const onClose = (): void => {
          session.release();
          if (this.connection === connection) this.connection = null;
        };
        return new DevTools(session.socket, onClose);
      }
      await budget.sleepUntil(Date.now() + session.retryAfterMs);
    }
    throw new NoBrowser("Other crawls were using every browser. Crawl again when they have ended.");
  }

  private disconnect(): void {
    this.connection?.then(
      (devTools) => devTools.close(),
      () => {},
    );
    this.connection = null;
    this.freeTabs.length = 0;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.idleTimer!);
    this.disconnect();
  }
}
