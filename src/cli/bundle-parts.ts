import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Client } from "../client/client";
import { BUNDLE } from "../export/bundle";
import { readBundle } from "../export/bundle-reader";
import type { Imported } from "../model/search";
import { grouped } from "../model/wording";
import { inputChunks, inputName } from "./input";
import { temporaryFolder } from "./session";
import { tick } from "./terminal";

type Bundle = Awaited<ReturnType<typeof readBundle>>;

/** The most text in one part. It is below the limit on a request's body, even if the text does not compress. */
const PART_BYTES = 6 * 1024 * 1024;
const PART_PAGES = 5000;

/**
 * Reads a bundle's header, and copies the rest of the standard input to a file. Without the copy, `export | import -`
 * would deadlock: the export waits for the import to leave its workerd, and the import waits for the export to end.
 */
export async function openBundle(file: string): Promise<Bundle> {
  if (file !== "-") return readBundle(inputChunks(file), inputName(file));
  const stdin = inputChunks(file)[Symbol.asyncIterator]();
  const rest = join(temporaryFolder(), "bundle");
  let copied: Promise<void> | undefined;
  async function* chunks(): AsyncIterable<Uint8Array> {
    while (!copied) {
      const { done, value } = await stdin.next();
      if (done) return;
      yield value;
    }
    await copied;
    yield* inputChunks(rest);
  }
  const bundle = await readBundle(chunks(), inputName(file));
  copied = writeFile(rest, { [Symbol.asyncIterator]: () => stdin });
  await copied;
  return bundle;
}

/** Sends a bundle of any size as a series of small ones. */
export async function sendBundle(client: Client, { header, pages }: Bundle): Promise<Imported> {
  let id: string | undefined;
  let [lines, bytes] = [[] as string[], 0];
  const send = async (more: boolean): Promise<Imported> => {
    const text = [JSON.stringify({ ...BUNDLE, ...header, pages: lines.length }), ...lines].join("\n");
    const answer = await client.call("POST /api/imports", { query: { id, more }, body: gzipSync(text, { level: 1 }) });
    [id, lines, bytes] = [answer.id, [], 0];
    return answer;
  };
  try {
    for await (const batch of pages) {
      for (const page of batch) {
        const line = JSON.stringify(page);
        const size = Buffer.byteLength(line);
        if (lines.length >= PART_PAGES || (bytes > 0 && bytes + size > PART_BYTES)) {
          tick(`Importing: ${grouped((await send(true)).pages)} of ${grouped(header.pages)} pages`);
        }
        lines.push(line);
        bytes += size;
      }
    }
    return await send(false);
  } catch (error) {
    // An invalid part makes the server delete the earlier parts now, rather than after its timeout.
    if (id) await client.call("POST /api/imports", { query: { id }, body: new Uint8Array(1) }).catch(() => {});
    throw error;
  }
}
