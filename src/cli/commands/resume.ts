import type { Command } from "commander";
import { addOutputFlags, targetsOf } from "../exports";
import { failOnOption } from "../gate";
import { withResumed } from "../resuming";
import { finishCrawl, type RunFlags } from "../run";

export function resume(program: Command): void {
  const command = program
    .command("resume")
    .description("Carry on with a paused or interrupted crawl, and write it as crawl does")
    .argument("<id>", "The crawl");
  addOutputFlags(command).addOption(failOnOption());

  command.action(async (id: string, flags: RunFlags) => {
    const targets = targetsOf(flags);
    await withResumed(command, id, (session) => finishCrawl(command, session, id, targets));
  });
}
