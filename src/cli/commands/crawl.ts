import type { Command } from "commander";
import { Problem } from "../../model/problem";
import type { StreamRequest } from "../../model/stream";
import { addOutputFlags, targetsOf } from "../exports";
import { addCrawlFlags } from "../flags";
import { failOnOption } from "../gate";
import { checkWritable } from "../output";
import { finishCrawl, type RunFlags, startCrawl } from "../run";
import { type Session, withSession } from "../session";
import { listOption, startsOf } from "../starts";
import { printStream, streamOption, streamRequestOf } from "../streaming";

/** When the reader has left, as `head` does, the site is not asked for pages that nobody reads. */
async function streamOrCancel(session: Session, id: string, request: StreamRequest): Promise<void> {
  if (await printStream(session, id, request)) return;
  // The crawl may have ended by itself, and then there is nothing to cancel.
  await session.client.call("POST /api/crawls/:id/cancel", { id }).catch(() => {});
}

export function crawl(program: Command): void {
  const command = program
    .command("crawl")
    .summary("Crawl a site (the word crawl may be left out)")
    .description(
      "Crawl a site. Without --format or -o, it writes sitemap.xml, crawl.json and report.html into a new folder named after the host.",
    )
    .argument("[url...]", "Where to start");
  addOutputFlags(command).addOption(streamOption()).addOption(failOnOption()).addOption(listOption());
  const typedOptions = addCrawlFlags(command);

  command.action(async (urls: string[], flags: RunFlags & { list?: string; stream?: boolean }) => {
    const streamed = flags.stream ? streamRequestOf(flags) : null;
    const targets = streamed ? [] : targetsOf(flags, flags.list);
    if (!targets) checkWritable(".");
    if (targets?.some(({ format }) => format === "items-csv") && !typedOptions().item)
      throw new Problem("invalid", "The format items-csv needs --item and --field.");
    const { starts, options } = await startsOf(urls, flags.list);
    await withSession(command, { starts }, async (session) => {
      const id = await startCrawl(session, { ...options, ...typedOptions() });
      await Promise.all([
        finishCrawl(command, session, id, targets),
        streamed && streamOrCancel(session, id, streamed),
      ]);
    });
  });
}
