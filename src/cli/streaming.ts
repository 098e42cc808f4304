import { Option } from "commander";
import { streamBatches } from "../client/stream";
import { jsonLines } from "../export/json-lines";
import { Problem } from "../model/problem";
import { STREAM_FORMATS, type StreamRequest } from "../model/stream";
import type { OutputFlags } from "./exports";
import { reconnectsOf } from "./follow";
import type { Session } from "./session";
import { printable, say, writeOut } from "./terminal";
import { textOptionsOf } from "./text-flags";

export const streamOption = (): Option =>
  new Option("--stream", "Print each page to stdout as it arrives").helpGroup("Output:");

/** What `--stream` prints. It is checked before any work is done. */
export function streamRequestOf({ format = ["jsonl"], output, ...flags }: OutputFlags): StreamRequest {
  const found = STREAM_FORMATS.find((name) => name === format[0]);
  if (output) throw new Problem("invalid", "--stream prints to stdout, so it takes no --output.");
  if (found && format.length === 1) return { format: found, ...textOptionsOf(flags, format) };
  throw new Problem("invalid", `--stream takes one --format: ${STREAM_FORMATS.join(" or ")}.`);
}

/**
 * Prints a crawl's pages as they arrive, a line each, until the crawl stops. It resolves to false if stdout was closed
 * first. If the server is lost, it says where to go on from.
 */
export async function printStream(
  session: Session,
  id: string,
  request: StreamRequest,
  cursor?: string,
): Promise<boolean> {
  try {
    for await (const batch of streamBatches(session.client, id, {
      ...request,
      cursor,
      reconnects: reconnectsOf(session),
    })) {
      const lines = jsonLines(batch.items);
      if (!(await writeOut(process.stdout.isTTY ? printable(lines) : lines))) return false;
      cursor = batch.cursor;
    }
    return true;
  } catch (error) {
    if (cursor && (error as Problem).code === "unavailable")
      say(`To print the rest, export ${id} with --stream --cursor ${cursor}`);
    throw error;
  }
}
