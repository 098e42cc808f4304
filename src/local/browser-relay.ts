import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { BrowserProcess } from "./browser-process";
import { findChromium } from "./chromium";

/** Each crawl has a few tabs, and each tab is a process. Further crawls wait. */
const MOST_CRAWLS = 4;
const IDLE_MS = 30_000;

function refuse(socket: Duplex, status: number, message: string): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(message)}`;
  socket.end(`${head}\r\n\r\n${message}`);
}

/**
 * Serves the CHROMIUM binding. All crawls share one Chromium, which starts when the first needs it. Each crawl's
 * WebSocket is a DevTools session of its own, and Chromium closes that session's tabs when it ends.
 */
export class BrowserRelay {
  private readonly server = new WebSocketServer({ noServer: true });
  private browser: BrowserProcess | null = null;
  /** The crawl that each session belongs to: its own, and those of its tabs. */
  private readonly owners = new Map<string, WebSocket>();
  private crawls = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  async accept(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const path = findChromium();
    if (!path)
      return refuse(
        socket,
        501,
        "No browser was found. Install Chromium or Chrome, or set SITEWALK_CHROMIUM to its path.",
      );
    if (this.crawls >= MOST_CRAWLS) return refuse(socket, 429, "");
    clearTimeout(this.idleTimer);
    this.crawls++;
    socket.once("close", () => {
      if (--this.crawls === 0) this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    });
    // A browser that was running may have died a moment ago, so then the crawl asks again.
    const wasRunning = this.browser !== null;
    try {
      const browser = this.browser ?? this.start(path);
      const { sessionId } = await browser.call("Target.attachToBrowserTarget");
      this.server.handleUpgrade(request, socket, head, (crawl) => this.relay(crawl, browser, sessionId));
    } catch (error) {
      refuse(socket, wasRunning ? 429 : 503, `${path} did not start (${(error as Error).message.slice(0, 300)}).`);
    }
  }

  private start(path: string): BrowserProcess {
    const browser = new BrowserProcess(path, (sessionId, message) => this.toCrawl(sessionId, message));
    this.browser = browser;
    void browser.ended.then(() => {
      if (this.browser !== browser) return;
      this.browser = null;
      for (const crawl of this.server.clients) crawl.terminate();
    });
    return browser;
  }

  private relay(crawl: WebSocket, browser: BrowserProcess, sessionId: string): void {
    this.owners.set(sessionId, crawl);
    crawl.on("message", (message: Buffer) => {
      const isForTab = /"sessionId":"\w+"}$/.test(message.subarray(-80).toString());
      browser.write(isForTab ? message : JSON.stringify({ ...JSON.parse(message.toString()), sessionId }));
    });
    crawl.on("error", () => crawl.terminate());
    crawl.on("close", () => {
      for (const [id, owner] of this.owners) if (owner === crawl) this.owners.delete(id);
      browser.call("Target.detachFromTarget", { sessionId }).catch(() => {});
    });
  }

  private toCrawl(sessionId: string, message: Buffer): void {
    const crawl = this.owners.get(sessionId);
    if (!crawl) return;
    if (message.subarray(0, 30).includes('"method":"Target.')) {
      const { method, params } = JSON.parse(message.toString());
      if (method === "Target.attachedToTarget") this.owners.set(params.sessionId, crawl);
      if (method === "Target.detachedFromTarget") this.owners.delete(params.sessionId);
    }
    crawl.send(message, { binary: false });
  }

  async stop(): Promise<void> {
    const { browser } = this;
    this.browser = null;
    browser?.kill();
    await browser?.ended;
  }
}
