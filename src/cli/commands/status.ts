import type { Command } from "commander";
import { isActive } from "../../model/api";
import { completenessNotice } from "../../model/completeness";
import { inFlagTerms } from "../flags";
import { progressLine } from "../follow";
import { furtherLines } from "../run";
import { withSession } from "../session";
import { stateLabel, summaryLines } from "../summary";
import { print, printJson } from "../terminal";
import { commandLine } from "../wording";

const STILL = { pagesPerSecond: 0, secondsLeft: null, current: null };

export function status(program: Command): void {
  program
    .command("status")
    .description("Show a crawl's progress, or its summary")
    .argument("<id>", "The crawl")
    .option("--json", "Print JSON")
    .action(async (id: string, { json }, command) => {
      const { crawl, hasToken } = await withSession(command, {}, async ({ client }) => ({
        crawl: await client.call("GET /api/crawls/:id", { id }),
        hasToken: client.hasToken,
      }));
      if (json) return printJson(crawl);
      const partial = crawl.summary && completenessNotice(crawl.summary.completeness);
      await print(
        `${crawl.url}: ${stateLabel(crawl)}`,
        ...(crawl.reason ? [inFlagTerms(crawl.reason.message)] : []),
        ...(partial ? [inFlagTerms(partial)] : []),
        ...(crawl.summary || crawl.state === "failed"
          ? summaryLines(crawl)
          : [progressLine(isActive(crawl) ? crawl.progress : { ...crawl.progress, ...STILL })]),
        ...(crawl.state === "paused" ? [`To carry on: ${commandLine(command, "resume", id)}`] : []),
        ...furtherLines(command, crawl, hasToken),
      );
    });
}
