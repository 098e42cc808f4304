import * as z from "zod";
import { wholeNumber } from "../../contract/queries";
import type { FirecrawlActiveJobs, FirecrawlStarted } from "../../contract/responses";
import type { Wanted } from "../../export/foreign/firecrawl-document";
import { isActive } from "../../model/api";
import type { OptionsInput } from "../../model/options";
import { listCrawls } from "../../store/crawls";
import { crawlOf, crawlStatus, LONGEST_WAIT_MS, startCrawl } from "../crawls";
import { foreignAnswer } from "../foreign";
import { type Call, type Input, type Route, route } from "../route";
import { startsAtSection } from "./options";
import type { ScrapeOptions } from "./schemas";

/** A small crawl is over within the SDK's first poll, which saves its caller two seconds. */
const POLL_WAIT_MS = 500;

export const formatsOf = ({ formats }: ScrapeOptions): string[] => formats.map(({ type }) => type);

export const wantedOf = (formats: string[], fields: Wanted["fields"]): Wanted => ({
  markdown: formats.includes("markdown"),
  links: formats.includes("links"),
  fields,
});

/** A job's id is its crawl's, followed by its formats unless they are the default: `ID.markdown.links`. */
function jobOf({ params }: Input): { id: string; formats: string[] } {
  const [id, ...formats] = params.id!.split(".");
  return { id: id!, formats: formats.length > 0 ? formats : ["markdown"] };
}

const addressOf = (request: Request): string => request.url.split("?", 1)[0]!;

export async function startJob(call: Input, options: OptionsInput, reading: ScrapeOptions): Promise<FirecrawlStarted> {
  const {
    id: crawl,
    crawlsRemaining,
    clamped,
  } = await startCrawl(call, options, { startsAtSitemap: true, startsAtSection: startsAtSection(options) });
  const formats = [...new Set(formatsOf(reading))].join(".");
  const id = formats === "markdown" ? crawl : `${crawl}.${formats}`;
  return { id, url: `${addressOf(call.request)}/${id}`, crawlsRemaining, warning: clamped.join(" ") || undefined };
}

export async function activeJobs({ env, caller }: Call): Promise<FirecrawlActiveJobs> {
  const rows = (await listCrawls(env.DB, { user: caller.user! }, 200)).filter(isActive);
  return { crawls: rows.map(({ id, user, url }) => ({ id, teamId: user, url })) };
}

/**
 * Accepts a WebSocket and closes it at once. The SDK's watcher gives up if its socket is refused, but polls if it
 * closes.
 */
function closedSocket({ headers }: Request): Response {
  const { 0: client, 1: server } = new WebSocketPair();
  server.accept();
  server.close(1000, "Poll the status instead.");
  const protocol = headers.get("sec-websocket-protocol");
  return new Response(null, {
    status: 101,
    webSocket: client,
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
      if (call.request.headers.get("upgrade")?.toLowerCase() === "websocket") return closedSocket(call.request);
      const { id, formats } = jobOf(call);
      let status = await crawlStatus(call, id, POLL_WAIT_MS);
      if (status.state === "cancelled" && !status.summary) status = await crawlStatus(call, id, LONGEST_WAIT_MS);
      return foreignAnswer((await crawlOf(call, id)).object, {
        answer: "firecrawl-job",
        status,
        wanted: wantedOf(formats, status.options.fields),
        skip: call.query.skip,
        limit: Math.min(call.query.limit, 1000),
        address: addressOf(call.request),
      });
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
      summary: "Firecrawl: the URLs that failed, and those that robots.txt forbids",
      access: "anyone",
      response: "FirecrawlErrors",
      isStreamed: true,
    },
    async (call) => foreignAnswer((await crawlOf(call, jobOf(call).id)).object, { answer: "firecrawl-errors" }),
  ),
];
