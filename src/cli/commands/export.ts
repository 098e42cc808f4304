import type { Command } from "commander";
import { Problem } from "../../model/problem";
import { addOutputFlags, type OutputFlags, storedExporter, targetsOf, writeTargets } from "../exports";
import { awaitCrawl } from "../run";
import { withSession } from "../session";
import { printStream, streamOption, streamRequestOf } from "../streaming";

interface ExportFlags extends OutputFlags {
  language?: string;
  stream?: boolean;
  cursor?: string;
  since?: string;
}

function streamCrawl(command: Command, id: string, flags: OutputFlags, cursor?: string): Promise<void> {
  const request = streamRequestOf(flags);
  return withSession(command, {}, async (session) => {
    // The stream also ends when the crawl pauses or fails, which the exit code must show.
    if (await printStream(session, id, request, cursor)) await awaitCrawl(command, session, id);
  });
}

export function exportCrawl(program: Command): void {
  const command = program
    .command("export")
    .description("Write a stored crawl in any format (default: json, to stdout)")
    .argument("<id>", "The crawl");
  addOutputFlags(command).option("--language <CODE>", "The source language that an XLIFF file is to hold");
  command.addOption(streamOption()).option("--cursor <CURSOR>", "With --stream, where to go on from");
  command.option("--since <OLD_ID>", "Write only the pages or chunks that differ from this earlier crawl");

  command.action(async (id: string, { language, stream, cursor, since, ...flags }: ExportFlags) => {
    if (stream && since) throw new Problem("invalid", "--since needs a finished crawl, so it cannot go with --stream.");
    if (stream) return streamCrawl(command, id, flags, cursor);
    if (cursor) throw new Problem("invalid", "--cursor needs --stream.");
    const targets = targetsOf({ output: ["-"], ...(since && !flags.output && { format: ["jsonl"] }), ...flags })!;
    await withSession(command, {}, ({ client }) =>
      writeTargets(targets, storedExporter(client, id, flags.all, { language, since })),
    );
  });
}
