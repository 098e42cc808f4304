import type { FirecrawlJob } from "../../model/schemas/firecrawl";
import type { EngineEnv } from "../env";
import { postJson } from "../webhooks";

export const WEBHOOK_EVENTS = ["started", "page", "completed", "failed"] as const;

export interface JobWebhook {
  url: string;
  headers: Record<string, string>;
  /** The caller's own data, which is sent back with each event. */
  metadata: Record<string, unknown>;
  events: (typeof WEBHOOK_EVENTS)[number][];
}

/** How far a job's events have been posted. */
export interface Delivery {
  /** The job's id, as its caller knows it. */
  id: string;
  kind: "crawl" | "batch_scrape";
  /** Null where the job is followed only so that the changes of its pages are recorded. */
  webhook: JobWebhook | null;
  /** The number of the next event. `started` is 0, the first document is 1, and the end comes after the last document. */
  next: number;
  /** How many posts in a row have failed. */
  failures: number;
}

export interface JobEvent {
  name: JobWebhook["events"][number];
  data: FirecrawlJob["data"];
  error?: string | null;
}

/** The waits before an event is posted again. */
const RETRY_SECONDS = [5, 60, 300, 900];

/** The events from `delivery.next` on, given the batch of documents that starts there. */
export function eventsOf({ next }: Delivery, batch: FirecrawlJob): JobEvent[] {
  const events: JobEvent[] = batch.data.map((document) => ({ name: "page", data: [document] }));
  if (next === 0) events.unshift({ name: "started", data: [] });
  if (batch.status === "scraping" || batch.next) return events;
  const error = batch.status === "cancelled" ? "The job was cancelled." : batch.error;
  return [
    ...events,
    batch.status === "completed" ? { name: "completed", data: [] } : { name: "failed", data: [], error },
  ];
}

/**
 * Posts one event, and moves `delivery` past it. If the event is to be tried again instead, returns the wait in
 * milliseconds. Once an event has been given up, each later one gets a single try until the webhook answers again.
 */
export async function postEvent(env: EngineEnv, delivery: Delivery, event: JobEvent): Promise<number | null> {
  const { id, kind, webhook, next } = delivery;
  if (webhook?.events.includes(event.name)) {
    const { name, data, error } = event;
    const body = { success: name !== "failed", type: `${kind}.${name}`, id, webhookId: `${id}-${next}`, data, error };
    const text = JSON.stringify({ ...body, metadata: webhook.metadata });
    const failure = await postJson(env, webhook.url, webhook.headers, text);
    const wait = failure ? RETRY_SECONDS[delivery.failures] : undefined;
    delivery.failures = failure ? delivery.failures + 1 : 0;
    if (wait) return wait * 1000;
    if (delivery.failures === RETRY_SECONDS.length + 1) console.error(`Job ${id}: ${failure}`);
  }
  delivery.next++;
  return null;
}
