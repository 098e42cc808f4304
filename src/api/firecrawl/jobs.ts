import * as z from "zod";
import { wholeNumber } from "../../contract/queries";
import { MOST_TRACKED_PAGES, storeTracking } from "../../crawl/firecrawl/tracking";
import type { Delivery, JobWebhook } from "../../crawl/firecrawl/webhook";
import { webhookUrl } from "../../crawl/webhooks";
import { isActive } from "../../model/api";
import type { OptionsInput } from "../../model/options";
import { Problem } from "../../model/problem";
import type { FirecrawlActiveJobs, FirecrawlStarted } from "../../model/schemas/firecrawl";
import { grouped } from "../../model/wording";
import { Chunks } from "../../store/chunks";
import { listCrawls } from "../../store/crawls";
import { crawlOf, crawlStatus, startCrawl } from "../crawls";
import { foreignAnswer } from "../foreign";
import { type Call, type Input, type Route, route } from "../route";
import { formatsOf, trackingOf } from "./formats";
import { startsAtSection } from "./options";
import type { ScrapeOptions } from "./schemas";

/**
 * A small crawl is over within the SDK's first poll, which saves its caller two seconds. On every poll the SDK reads
 * all the documents so far, so this wait also keeps it from taking a running crawl's time.
 */
const POLL_WAIT_MS = 500;

/** A job's id is its crawl's, followed by its formats unless they are the default: `ID.markdown.links`. */
function jobOf({ params }: Input): { id: string; formats: string[] } {
  const [id, ...formats] = params.id!.slice(0, 200).split(".");
  return { id: id!, formats: formats.length > 0 ? formats : ["markdown"] };
}

const addressOf = (request: Request): string => request.url.split("?", 1)[0]!;

interface NewJob {
  kind: Delivery["kind"];
  options: OptionsInput;
  reading: ScrapeOptions;
  webhook?: JobWebhook;
}

function checkedWebhook({ env, caller }: Call, webhook: JobWebhook): JobWebhook {
  if (caller.user === null) throw new Problem("unauthorized", "A webhook needs a token.");
  return { ...webhook, url: webhookUrl(env, webhook.url, "give it `headers`") };
}

export async function startJob(call: Input, { kind, options, reading, ...job }: NewJob): Promise<FirecrawlStarted> {
  const { DB, FOLLOWER } = call.env;
  const webhook = job.webhook ? checkedWebhook(call, job.webhook) : null;
  const [formats, tracking] = [formatsOf(reading), trackingOf(call, reading)];
  if (tracking && (options.maxPages ?? 0) > MOST_TRACKED_PAGES)
    throw new Problem("invalid", `With changeTracking, "limit" can be ${grouped(MOST_TRACKED_PAGES)} at most.`);
  const rules = { startsAtSitemap: true, startsAtSection: startsAtSection(options) };
  const { id: crawl, crawlsRemaining, clamped } = await startCrawl(call, options, rules);
  const id = formats.join() === "markdown" ? crawl : [crawl, ...formats].join(".");
  if (tracking) await storeTracking(new Chunks(DB, (await crawlOf(call, crawl)).row.no), tracking).run();
  // A page enters the history when its document is read, so a tracked job is read through even without a webhook.
  if (webhook || tracking)
    await FOLLOWER.getByName(crawl).deliver(crawl, formats, { id, kind, webhook, next: 0, failures: 0 });
  return { id, url: `${addressOf(call.request)}/${id}`, crawlsRemaining, warning: clamped.join(" ") || undefined };
}

export async function activeJobs({ env, caller }: Call): Promise<FirecrawlActiveJobs> {
  const rows = (await listCrawls(env.DB, { user: caller.user! }, 200)).filter(isActive);
  return { crawls: rows.map(({ id, user, url }) => ({ id, teamId: user, url })) };
}

/** Opens a WebSocket that is sent the job's documents as they come. */
async function watch(call: Input): Promise<Response> {
  const { id, formats } = jobOf(call);
  await crawlOf(call, id);
  const query = new URLSearchParams([["crawl", id], ...formats.map((format) => ["format", format])]);
  const upgrade = { headers: { upgrade: "websocket" } };
  const { webSocket } = await call.env.FOLLOWER.getByName(id).fetch(`https://follower/?${query}`, upgrade);
  // A client drops a socket whose server does not repeat its subprotocol.
  const protocol = call.request.headers.get("sec-websocket-protocol");
  return new Response(null, {
    status: 101,
    webSocket,
    headers: protocol ? { "sec-websocket-protocol": protocol } : {},
  });
}

/** Status, cancel and errors, which are the same for crawls and batches. */
export const jobRoutes = (base: `/${string}`): Route[] => [
  route(
    `GET ${base}/:id`,
    {
      summary: "Firecrawl: a job's status, and a page of its documents",
      access: "anyone",
      query: z.object({ skip: wholeNumber(0).default(0), limit: wholeNumber(1).default(100) }),
      response: "FirecrawlJob",
      isStreamed: true,
    },
    async (call) => {
      if (call.request.headers.get("upgrade")?.toLowerCase() === "websocket") return watch(call);
      const { id, formats } = jobOf(call);
      await crawlStatus(call, id, POLL_WAIT_MS);
      const request = { formats, ...call.query, address: addressOf(call.request) };
      return foreignAnswer((await crawlOf(call, id)).object, { answer: "firecrawl-job", ...request });
    },
  ),
  route(
    `DELETE ${base}/:id`,
    {
      summary: "Firecrawl: cancel a job, and keep what it has",
      access: "anyone",
      response: "FirecrawlCancelled",
    },
    async (call) => {
      await (await crawlOf(call, jobOf(call).id)).object.cancel();
      return { status: "cancelled" as const };
    },
  ),
  route(
    `GET ${base}/:id/errors`,
    {
      summary: "Firecrawl: the URLs that gave no page, and those that robots.txt forbids",
      access: "anyone",
      response: "FirecrawlErrors",
      isStreamed: true,
    },
    async (call) => foreignAnswer((await crawlOf(call, jobOf(call).id)).object, { answer: "firecrawl-errors" }),
  ),
];
