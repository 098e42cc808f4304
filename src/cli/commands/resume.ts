import { basename } from "node:path";
import type { Command } from "commander";
import { FORMATS, type Format } from "../../model/formats";
import { addOutputFlags, targetsOf } from "../exports";
import { addCrawlFlags } from "../flags";
import { failOnOption } from "../gate";
import { withResumed } from "../resuming";
import { finishCrawl, type RunFlags } from "../run";
import { note } from "../terminal";
import { commandLine } from "../wording";

/** For a word count, a .csv file means the counts, unless it has the usual name of another format, such as pages.csv. */
function countsFormat(output: string): Format | undefined {
  const name = basename(output).toLowerCase();
  const isUsualName = Object.values(FORMATS).some(({ fileName }) => fileName === name);
  return name.endsWith(".csv") && !isUsualName ? "words-csv" : undefined;
}

export function resume(program: Command): void {
  const command = program
    .command("resume")
    .summary("Carry on with a paused crawl, or take a finished one further")
    .description(
      "Carry on with a paused or interrupted crawl, and write it as crawl does. With --max-pages, continue a crawl that its page limit cut off or that broke off. No page is fetched twice. A finished crawl has forgotten its credentials, so give them again.",
    )
    .argument("<id>", "The crawl");
  addOutputFlags(command).addOption(failOnOption());
  const typedOptions = addCrawlFlags(command, ["maxPages", "auth", "headers", "cookies", "proxy"]);
  command.options.find(({ long }) => long === "--max-pages")!.description =
    "The new limit, which counts the pages so far; 0 is your cap";

  command.action(async (id: string, flags: RunFlags) => {
    const targets = targetsOf(flags);
    await withResumed(
      command,
      id,
      async (session, wasFinished, { options }) => {
        const wanted = options.words ? targetsOf(flags, undefined, countsFormat) : targets;
        await finishCrawl(command, session, id, wanted, wasFinished);
        if (options.words && !process.exitCode)
          note(`To see its word counts: ${commandLine(command, "words", "--crawl", id)}`);
      },
      typedOptions(),
    );
  });
}
