import { basename } from "node:path";
import type { Command } from "commander";
import type { Client } from "../../client/client";
import { KIND_NAMES, TRAFFIC_LISTS, type TrafficList } from "../../model/attachments";
import { Problem } from "../../model/problem";
import type { Attached, Attachment, AttachmentList } from "../../model/schemas/attachments";
import { counted, grouped } from "../../model/wording";
import type { InputFile } from "../../outside/files";
import { inputChunks } from "../input";
import { withSession } from "../session";
import { fixLines } from "../summary";
import { isLive, note, print, printJson, say, tick } from "../terminal";
import { commandLine, table } from "../wording";

const PROGRESS_BYTES = 20 * 2 ** 20;

export const HOST_HELP = "Take the file's URLs on this host to be the crawled site's, as for a crawl of staging";

export const inputFile = (path: string): InputFile => ({
  name: path === "-" ? "stdin" : basename(path),
  bytes: inputChunks(path),
});

function fileLines({ name, kind, urls, matched, columns, from, to, shared, notices }: Attachment): string[] {
  const period = from && to ? `, ${from.slice(0, 10)} to ${to.slice(0, 10)}` : "";
  return [
    `${name} (${KIND_NAMES[kind]}${period}): ${counted(urls, "URL")}, of which the crawl knows ${grouped(matched)}.`,
    `  Columns: ${columns.map((column) => column.name).join(", ")}`,
    ...(shared ? ["  All the project's runs have it."] : []),
    ...notices.map((notice) => `  ${notice}`),
  ];
}

function listLines(command: Command, id: string, { counts }: AttachmentList): string[] {
  const rows = (Object.keys(TRAFFIC_LISTS) as TrafficList[]).flatMap((name) => {
    const count = counts[name];
    return count === null
      ? []
      : [[TRAFFIC_LISTS[name].title, grouped(count), count ? commandLine(command, "table", id, "traffic", name) : ""]];
  });
  return table(rows);
}

async function rankedFixLines(client: Client, id: string): Promise<string[]> {
  const { audit } = await client.call("GET /api/crawls/:id", { id });
  return audit?.trafficUnit ? ["", ...fixLines(audit)] : [];
}

async function send(client: Client, id: string, paths: string[], host: string | undefined): Promise<Attached[]> {
  const { attachFiles } = await import("../../client/attach");
  let shown = 0;
  const onProgress = (bytes: number): void => {
    if (!isLive || bytes - shown < PROGRESS_BYTES) return;
    shown = bytes;
    tick(`Read ${grouped(Math.round(bytes / 2 ** 20))} MB`);
  };
  return attachFiles(client, id, paths.map(inputFile), { host, onProgress });
}

export function attach(program: Command): void {
  program
    .command("attach")
    .summary("Join a Search Console export, a CSV file or server logs with a crawl")
    .description(
      "Join outside data with a crawl: a Search Console export (its zip or a CSV), any CSV with a URL column, or nginx, Apache or Cloudflare logs, gzipped or not. Logs that are given together are added up. Without a file, list what is attached.",
    )
    .argument("<id>", "The crawl")
    .argument("[files...]", "The files; - is stdin")
    .option("--host <HOST>", HOST_HELP)
    .option("--remove <NAME>", "Remove the attached file with this name")
    .option("--json", "Print JSON")
    .action(async (id: string, paths: string[], { host, remove, json }, command) => {
      if (remove !== undefined && paths.length > 0)
        throw new Problem("invalid", "Give either files or --remove, not both.");
      await withSession(command, {}, async ({ client }) => {
        if (remove !== undefined) {
          await client.call("DELETE /api/crawls/:id/attachments/:attachment", { id, attachment: remove });
          return note(`Removed ${remove}.`);
        }
        const added = paths.length > 0 ? await send(client, id, paths, host) : null;
        say(...(added ?? []).flatMap(({ replaced }) => replaced.map((name) => `Replaced the data of ${name}.`)));
        const list = await client.call("GET /api/crawls/:id/attachments", { id });
        if (json) return printJson(list);
        if (list.attachments.length === 0) return note("Nothing is attached to this crawl.");
        const shown = added?.map(({ attachment }) => attachment) ?? list.attachments;
        await print(
          ...shown.flatMap(fileLines),
          "",
          ...listLines(command, id, list),
          ...(await rankedFixLines(client, id)),
        );
      });
    });
}
