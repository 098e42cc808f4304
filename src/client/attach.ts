// Reads a user's files where they are, and sends the server only what it keeps. So a log's lines, and the addresses in
// them, never leave the machine, and a log of any size fits the limits of a request.
import { Problem } from "../model/problem";
import type { Attached, Dataset } from "../model/schemas/attachments";
import type { InputFile } from "../outside/files";
import { partsOf } from "../outside/parts";
import { readFiles } from "../outside/read";
import { Site } from "../outside/site";
import type { Client } from "./client";

export type { InputFile };

export interface AttachOptions {
  /** URLs on this host are taken to be on the crawl's site. */
  host?: string;
  /** Takes the number of bytes that have been read of all the files. */
  onProgress?(bytes: number): void;
}

async function upload(client: Client, id: string, { rows, ...info }: Dataset): Promise<Attached> {
  const parts = [...partsOf(rows)];
  let upload: string | undefined;
  for (let part = 0; ; part++) {
    const body = new TextEncoder().encode(JSON.stringify({ info, rows: parts[part] })) as Uint8Array<ArrayBuffer>;
    const query = { upload, part, more: part < parts.length - 1 };
    const answer = await client.call("POST /api/crawls/:id/attachments/parts", { id, query, body });
    if ("attachment" in answer) return answer;
    upload = answer.upload;
  }
}

/** Attaches files to a crawl. Logs are added up into one attachment. Nothing is sent until all the files have been read. */
export async function attachFiles(
  client: Client,
  id: string,
  files: InputFile[],
  options: AttachOptions = {},
): Promise<Attached[]> {
  const { summary, state } = await client.call("GET /api/crawls/:id", { id });
  if (!summary) throw new Problem("conflict", `Crawl ${id} is ${state} and has no results to attach data to.`);
  let read = 0;
  async function* counting({ bytes }: InputFile): AsyncIterable<Uint8Array> {
    for await (const chunk of bytes) {
      read += chunk.length;
      options.onProgress?.(read);
      yield chunk;
    }
  }
  const datasets = await readFiles(
    files.map((file) => ({ name: file.name, bytes: counting(file) })),
    {
      site: new Site(summary.startUrl, options.host),
      knownPaths: async () => (await client.call("GET /api/crawls/:id/url-hashes", { id })).hashes,
    },
  );
  const attached: Attached[] = [];
  for (const dataset of datasets) attached.push(await upload(client, id, dataset));
  return attached;
}
