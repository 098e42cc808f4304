import type { Command } from "commander";
import type { Client } from "../../client/client";
import type { CrawlStatus } from "../../model/api";
import { grouped } from "../../model/wording";
import { wholeNumber } from "../flags";
import { localTime } from "../project-lines";
import { withSession } from "../session";
import { stateLabel } from "../summary";
import { note, print, printJson } from "../terminal";
import { table } from "../wording";

const BATCH = 100;

async function newest(client: Client, most: number): Promise<CrawlStatus[]> {
  const all: CrawlStatus[] = [];
  while (all.length < most) {
    const limit = Math.min(BATCH, most - all.length);
    const { crawls } = await client.call("GET /api/crawls", { query: { limit, offset: all.length } });
    all.push(...crawls);
    if (crawls.length < limit) break;
  }
  return all;
}

const row = ({ id, createdAt, state, summary, progress, audit, url }: CrawlStatus): string[] => [
  id,
  localTime(createdAt),
  stateLabel({ state, summary }),
  grouped(summary?.fetchedPages ?? progress.crawled),
  String(audit?.scores.overall ?? "-"),
  url,
];

export function list(program: Command): void {
  program
    .command("list")
    .description("List the stored crawls, newest first")
    .option("--limit <N>", "Most crawls to list", wholeNumber("--limit", 1), 50)
    .option("--json", "Print JSON")
    .action(async ({ limit, json }, command) => {
      const found = await withSession(command, {}, ({ client }) => newest(client, limit + 1));
      const crawls = found.slice(0, limit);
      if (json) await printJson(crawls);
      else if (!crawls.length) note("There are no crawls yet.");
      else await print(...table([["ID", "STARTED", "STATE", "PAGES", "SCORE", "URL"], ...crawls.map(row)]));
      if (found.length > limit) note("There are older crawls; a higher --limit lists them.");
    });
}
