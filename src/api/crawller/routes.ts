import * as z from "zod";
import { exportFile, wholeNumber } from "../../contract/queries";
import type { CrawllerStatus } from "../../contract/responses";
import { crawllerMode } from "../../export/foreign/crawller";
import type { CrawlStatus } from "../../model/api";
import { FORMAT_NAMES, FORMATS } from "../../model/formats";
import { Problem } from "../../model/problem";
import { crawlOf, crawlStatus, startCrawl } from "../crawls";
import { exportCrawl } from "../downloads";
import { foreignAnswer } from "../foreign";
import { probe } from "../lookups";
import { type Route, route } from "../route";

const url = z.string().min(1);

function progressOf({ state, progress }: CrawlStatus): CrawllerStatus["progress"] {
  const { crawled, discovered, maxPages, current } = progress;
  return { state: state === "paused" ? state : "running", crawled, discovered, max_pages: maxPages, current };
}

export const crawllerRoutes: Route[] = [
  route(
    "POST /api/probe.php",
    {
      summary: "crawller.dev: what each mode would reach",
      access: "anyone",
      quota: "lookups",
      body: z.object({ url }),
      response: "CrawllerProbe",
    },
    async (call) => {
      const report = await probe(call, call.body);
      const modes = report.modes.map((reach) => ({ ...reach, mode: crawllerMode(reach.mode) }));
      return { ...report, modes, recommended: crawllerMode(report.recommended) };
    },
  ),
  route(
    "POST /api/crawl.php",
    {
      summary: "crawller.dev: start a crawl",
      access: "anyone",
      quota: "crawls",
      body: z.object({
        url,
        crawl_mode: z.enum(["normal", "sitemap", "wordpress"]).default("normal"),
        // A form sends a number as text, and nothing as empty text.
        max_pages: z.preprocess(
          (given) => (given === "" || given === null ? undefined : given),
          wholeNumber(0).optional(),
        ),
      }),
      response: "CrawllerStarted",
    },
    async (call) => {
      const { url, crawl_mode: mode, max_pages: maxPages } = call.body;
      const started = await startCrawl(call, { url, mode: mode === "normal" ? "links" : mode, maxPages });
      return { job_id: started.id, mode, crawls_remaining: started.crawlsRemaining, clamped: started.clamped };
    },
  ),
  route(
    "GET /api/status.php",
    {
      summary: "crawller.dev: a crawl's progress, and then its results, streamed",
      access: "anyone",
      query: z.object({ job_id: z.string().min(1) }),
      response: "CrawllerStatus",
      isStreamed: true,
    },
    async (call) => {
      const status = await crawlStatus(call, call.query.job_id);
      const { id, state, summary, reason } = status;
      if (summary) {
        const leading = { success: true, state: "complete", saved_as: `${id}.json` };
        return foreignAnswer((await crawlOf(call, id)).object, { answer: "crawller", status, leading });
      }
      const isEmpty = state === "cancelled" && status.progress.discovered === 0;
      if (state !== "failed" && !isEmpty && (reason?.code ?? "paused") === "paused")
        return { state: "running" as const, progress: progressOf(status) };
      const { code, message } = reason ?? { code: "no-pages", message: "The crawl was cancelled before it began." };
      return Response.json({ success: false, state: "error", error: message, code });
    },
  ),
  route(
    "GET /api/export.php",
    {
      summary: "crawller.dev: an export, streamed",
      access: "anyone",
      query: z.object({
        file: z.string().min(1),
        format: z.enum([...FORMAT_NAMES, "md", ""]).optional(),
        inline: z.stringbool().optional(),
      }),
      response: exportFile,
    },
    async (call) => {
      const { file, inline } = call.query;
      const id = file.replace(/\.json$/, "");
      const format = call.query.format === "md" ? "markdown" : call.query.format || "json";
      if (format !== "json") return exportCrawl(call, id, { format, inline });
      const status = await crawlStatus(call, id);
      if (!status.summary) throw new Problem("conflict", `Crawl ${id} is ${status.state}, and has no results.`);
      const answer = await foreignAnswer((await crawlOf(call, id)).object, { answer: "crawller", status });
      answer.headers.set(
        "content-disposition",
        `${inline ? "inline" : "attachment"}; filename="${FORMATS.json.fileName}"`,
      );
      return answer;
    },
  ),
];
