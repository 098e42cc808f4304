import { extname } from "node:path";
import type { Command } from "commander";
import type { Client } from "../../client/client";
import { Problem } from "../../model/problem";
import type { Migration } from "../../model/schemas/attachments";
import { counted, grouped } from "../../model/wording";
import { addCrawlFlags, inFlagTerms } from "../flags";
import { checkWritable, writeFiles, writeStdout } from "../output";
import { forgetGrant, rememberedStarts, rememberGrant } from "../remembered";
import { dataFolder, type Session, withSession } from "../session";
import { isLive, note, say, tick } from "../terminal";
import { commandLine, table } from "../wording";
import { HOST_HELP, inputFile } from "./attach";

const FILE_TYPES = ["csv", "jsonl", "xlsx"] as const;
type FileType = (typeof FILE_TYPES)[number];

function fileTypeOf(path: string): FileType {
  const type = FILE_TYPES.find((it) => extname(path).toLowerCase() === `.${it}`);
  if (!type) throw new Problem("invalid", `The name ${path} must end in .csv, .jsonl or .xlsx.`);
  return type;
}

function resultOf(client: Client, id: string): Promise<Migration> {
  const onProgress = (progress: number): void => tick(`Checking the old URLs ${Math.floor(progress * 100)}%`);
  return client.awaitJob("GET /api/crawls/:id/migration", { id }, { waitMs: isLive ? 500 : 10_000, onProgress });
}

function summaryLines({ name, rows, verdicts }: Migration): string[] {
  const faults = verdicts.reduce((sum, { count, isFault }) => sum + (isFault ? count : 0), 0);
  return [
    `${name}: ${counted(rows, "row")}, of which ${grouped(faults)} ${faults === 1 ? "needs" : "need"} a fix.`,
    ...table(
      verdicts.map(({ verdict, count }) => [grouped(count), verdict]),
      "  ",
    ),
  ];
}

export function migration(program: Command): void {
  const command = program
    .command("migration")
    .summary("Check where the old URLs of a moved site lead")
    .description(
      "Fetch each old URL in a file, and write a row for each: its hops, final URL and status, a verdict, and the closest live page if it is dead. The file may have the expected new URLs in a second column. Without a file, write the last result again.",
    )
    .argument("<id>", "A crawl of the new site")
    .argument("[file]", "The old URLs or paths, as text or CSV; - is stdin")
    .option("-o, --output <FILE>", "Write the rows to a .csv, .jsonl or .xlsx file, and not as CSV to stdout")
    .option("--host <HOST>", HOST_HELP);
  const typedOptions = addCrawlFlags(command, ["auth", "headers", "cookies", "proxy"]);

  command.action(async (id: string, path: string | undefined, { output, host }) => {
    const isFile = output !== undefined && output !== "-";
    const format = isFile ? fileTypeOf(output) : "csv";
    if (isFile) checkWritable(output, path);
    const write = async ({ client }: Session): Promise<void> => {
      const result = await resultOf(client, id);
      const { body } = await client.download(id, { table: "migration", format });
      if (isFile) note(`Wrote ${await writeFiles([[output, body]])}`);
      else await writeStdout(body);
      note(...summaryLines(result));
      say(...result.notices.map(inFlagTerms));
      if (result.verdicts.some(({ isFault }) => isFault))
        note(`To see only those that need a fix: ${commandLine(command, "table", id, "migration", "needsFix")}`);
    };
    if (path === undefined) return withSession(command, {}, write);

    const list = await (await import("../../outside/migration-file")).readMigrationFile(inputFile(path));
    // workerd's networks are fixed when it starts, and it may reach a private address only if the user named it.
    const { url } = await withSession(command, {}, ({ client }) => client.call("GET /api/crawls/:id", { id }));
    const listed = list.urls.filter((old) => /^https?:/i.test(old) && URL.canParse(old));
    const starts = [url, ...rememberedStarts(dataFolder(command), id), ...listed];
    await withSession(command, { starts }, async (session) => {
      const body = { ...list, host, ...typedOptions() };
      const { check } = await session.client.call("POST /api/crawls/:id/migration", { id, body });
      rememberGrant(session, check);
      await write(session);
      if (session.own) forgetGrant(session.own.folder, check);
    });
  });
}
