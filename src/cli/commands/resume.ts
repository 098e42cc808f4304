import type { Command } from "commander";
import { addOutputFlags, targetsOf } from "../exports";
import { addCrawlFlags } from "../flags";
import { failOnOption } from "../gate";
import { withResumed } from "../resuming";
import { finishCrawl, type RunFlags } from "../run";

export function resume(program: Command): void {
  const command = program
    .command("resume")
    .summary("Carry on with a paused crawl, or take a finished one further")
    .description(
      "Carry on with a paused or interrupted crawl, and write it as crawl does. With --max-pages, continue a crawl that its page limit cut off or that broke off. No page is fetched twice. A finished crawl has forgotten its credentials, so give them again.",
    )
    .argument("<id>", "The crawl");
  addOutputFlags(command).addOption(failOnOption());
  const typedOptions = addCrawlFlags(command, ["maxPages", "auth", "headers", "cookies"]);
  command.options.find(({ long }) => long === "--max-pages")!.description =
    "The new limit, which counts the pages so far; 0 is your cap";

  command.action(async (id: string, flags: RunFlags) => {
    const targets = targetsOf(flags);
    await withResumed(
      command,
      id,
      (session, wasFinished) => finishCrawl(command, session, id, targets, wasFinished),
      typedOptions(),
    );
  });
}
