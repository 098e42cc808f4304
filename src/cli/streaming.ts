import { Option } from "commander";
import { streamBatches } from "../client/stream";
import { Problem } from "../model/problem";
import { STREAM_FORMATS, type StreamFormat } from "../model/stream";
import type { OutputFlags } from "./exports";
import { reconnectsOf } from "./follow";
import type { Session } from "./session";
import { printable, say, writeOut } from "./terminal";

export const streamOption = (): Option =>
  new Option("--stream", "Print each page to stdout as it arrives").helpGroup("Output:");

/** The format that `--stream` prints. It is checked before any work is done. */
export function streamFormatOf({ format = ["jsonl"], output }: OutputFlags): StreamFormat {
  const found = STREAM_FORMATS.find((name) => name === format[0]);
  if (output) throw new Problem("invalid", "--stream prints to stdout, so it takes no --output.");
  if (found && format.length === 1) return found;
  throw new Problem("invalid", `--stream takes one --format: ${STREAM_FORMATS.join(" or ")}.`);
}

/**
 * Prints a crawl's pages as they arrive, a line each, until the crawl stops. It resolves to false if stdout was closed
 * first. If the server is lost, it says where to go on from.
 */
export async function printStream(
  session: Session,
  id: string,
  format: StreamFormat,
  cursor?: string,
): Promise<boolean> {
  try {
    for await (const batch of streamBatches(session.client, id, {
      format,
      cursor,
      reconnects: reconnectsOf(session),
    })) {
      const lines = batch.items.map((item) => `${JSON.stringify(item)}\n`).join("");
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
