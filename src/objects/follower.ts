import { DurableObject } from "cloudflare:workers";
import type { EngineEnv } from "../crawl/env";
import { closeForPolling, sendBatch, type Watcher } from "../crawl/firecrawl/socket";
import { type Delivery, eventsOf, postEvent } from "../crawl/firecrawl/webhook";
import { Problem } from "../model/problem";
import type { FirecrawlJob } from "../model/schemas/firecrawl";
import type { Crawl } from "./crawl";

interface FollowerEnv extends EngineEnv {
  CRAWL: DurableObjectNamespace<Crawl>;
}

/** A post is a subrequest, and an alarm may make 50 on Cloudflare's Free plan. */
const BATCH_DOCUMENTS = 25;
const MOST_SOCKETS = 8;
/** Each look makes the crawl store its pages, so a follower that has caught up waits before the next. */
const LOOK_AGAIN_MS = 500;
const LONGEST_IDLE_MS = 10_000;

/** A job whose crawl was deleted has failed, so that its webhook does not wait for ever. */
function endIfDeleted(error: unknown): FirecrawlJob {
  if (Problem.from(error)?.code !== "not-found") throw error;
  return { status: "failed", error: "The job was deleted.", completed: 0, total: 0, creditsUsed: 0, data: [] };
}

/**
 * Follows one Firecrawl job, under its crawl's id, and passes its documents on to a webhook and to WebSockets. It is an
 * object of its own so that a slow receiver takes none of the crawl's time or subrequests.
 */
export class Follower extends DurableObject<FollowerEnv> {
  private lastNewsAt = Date.now();

  /** Starts to post a new job's events. */
  async deliver(crawl: string, formats: string[], delivery: Delivery): Promise<void> {
    this.ctx.storage.kv.put("delivery", { formats, delivery, dueAt: 0 } satisfies Posting);
    await this.wake(crawl);
  }

  /** Accepts a WebSocket. The Worker has checked access, and names the crawl and the formats in the query. */
  override async fetch(request: Request): Promise<Response> {
    const query = new URL(request.url).searchParams;
    const { 0: client, 1: socket } = new WebSocketPair();
    const hasRoom = this.sockets().length < MOST_SOCKETS;
    this.ctx.acceptWebSocket(socket);
    socket.serializeAttachment({ formats: query.getAll("format"), documents: 0, characters: 0 } satisfies Watcher);
    if (hasRoom) await this.wake(query.get("crawl")!);
    else closeForPolling(socket);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** A watcher has nothing to say, but the runtime requires this handler. */
  override webSocketMessage(): void {}

  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  private sockets(): WebSocket[] {
    return this.ctx.getWebSockets().filter(({ readyState }) => readyState === WebSocket.OPEN);
  }

  private wake(crawl: string): Promise<void> {
    this.ctx.storage.kv.put("crawl", crawl);
    return this.ctx.storage.setAlarm(Date.now());
  }

  override async alarm(): Promise<void> {
    const { storage } = this.ctx;
    const times: number[] = [];
    for (const socket of this.sockets()) times.push(await this.feed(socket));
    times.push(await this.post());
    // A socket may have come or gone meanwhile.
    if (this.sockets().length === 0 && !storage.kv.get("delivery")) return storage.deleteAll();
    await storage.setAlarm(Math.min(...times, (await storage.getAlarm()) ?? Date.now() + LONGEST_IDLE_MS));
  }

  private async read(formats: string[], skip: number): Promise<FirecrawlJob> {
    const crawl = this.env.CRAWL.getByName(this.ctx.storage.kv.get<string>("crawl")!);
    const pieces = [
      await crawl.foreign({ answer: "firecrawl-job", formats, skip, limit: BATCH_DOCUMENTS, address: "" }),
    ];
    for (let cursor = pieces[0]!.cursor; cursor !== null; cursor = pieces.at(-1)!.cursor)
      pieces.push(await crawl.nextPiece(cursor));
    return new Response(new Blob(pieces.map(({ bytes }) => bytes))).json();
  }

  /** When to read on after a batch. The longer a job has given nothing, the less often it is asked. */
  private nextLook({ next, data }: FirecrawlJob): number {
    const now = Date.now();
    if (data.length > 0) this.lastNewsAt = now;
    return next ? now : now + Math.min(LOOK_AGAIN_MS + (now - this.lastNewsAt) / 4, LONGEST_IDLE_MS);
  }

  /** Sends a socket its next batch, and returns when to go on. */
  private async feed(socket: WebSocket): Promise<number> {
    try {
      const watcher = socket.deserializeAttachment() as Watcher;
      const batch = await this.read(watcher.formats, watcher.documents);
      sendBatch(socket, watcher, batch);
      socket.serializeAttachment(watcher);
      return this.nextLook(batch);
    } catch {
      // Polling shows the client the fault, if it lasts.
      if (socket.readyState === WebSocket.OPEN) closeForPolling(socket);
      return Number.POSITIVE_INFINITY;
    }
  }

  /** Posts the next batch of events, and returns when to go on. */
  private async post(): Promise<number> {
    const { kv } = this.ctx.storage;
    const posting = kv.get<Posting>("delivery");
    if (!posting || posting.dueAt > Date.now()) return posting?.dueAt ?? Number.POSITIVE_INFINITY;
    const { formats, delivery } = posting;
    try {
      const batch = await this.read(formats, Math.max(0, delivery.next - 1)).catch(endIfDeleted);
      for (const event of eventsOf(delivery, batch)) {
        const retryMs = await postEvent(this.env, delivery, event);
        posting.dueAt = Date.now() + (retryMs ?? 0);
        kv.put("delivery", posting);
        if (retryMs !== null) return posting.dueAt;
      }
      if (batch.status !== "scraping" && !batch.next) kv.delete("delivery");
      return this.nextLook(batch);
    } catch (error) {
      // The fault may pass, such as a restart or a busy server.
      console.error(`Job ${delivery.id}:`, error);
      return Date.now() + LONGEST_IDLE_MS;
    }
  }
}

/** A delivery as it is stored. It holds the webhook's headers, so it is deleted after the last event. */
interface Posting {
  formats: string[];
  delivery: Delivery;
  dueAt: number;
}
