import type { Command } from "commander";
import { addOutputFlags, type OutputFlags, storedExporter, targetsOf, writeTargets } from "../exports";
import { withSession } from "../session";

export function exportCrawl(program: Command): void {
  const command = program
    .command("export")
    .description("Write a stored crawl in any format (default: json, to stdout)")
    .argument("<id>", "The crawl");
  addOutputFlags(command).option("--language <CODE>", "The source language that an XLIFF file is to hold");

  command.action(async (id: string, { language, ...flags }: OutputFlags & { language?: string }) => {
    const targets = targetsOf({ output: ["-"], ...flags })!;
    await withSession(command, {}, ({ client }) =>
      writeTargets(targets, storedExporter(client, id, flags.all, { language })),
    );
  });
}
