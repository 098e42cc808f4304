import { getEncoding } from "encoding-sniffer/sniffer";
import { concat } from "../model/bytes";
import { Problem } from "../model/problem";
import { grouped } from "../model/wording";

/** Decodes a file piece by piece. It is UTF-8 unless a byte order mark says otherwise. */
export async function* decoded(bytes: AsyncIterable<Uint8Array>, name: string): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let pending: Uint8Array = new Uint8Array();
  const decode = (stream: boolean): string => {
    const encoding = decoder?.encoding ?? getEncoding(pending.subarray(0, 3), { defaultEncoding: "utf-8" });
    decoder ??= new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
    try {
      return decoder.decode(pending, { stream });
    } catch {
      if (!stream) throw new Problem("invalid", `${name} is cut short: it ends in the middle of a character.`);
      throw new Problem("invalid", `${name} is not UTF-8 text. If it is zipped, unzip it; otherwise save it as UTF-8.`);
    }
  };
  for await (const chunk of bytes) {
    pending = pending.length ? concat([pending, chunk]) : chunk;
    if (!decoder && pending.length < 3) continue;
    yield decode(true);
    pending = new Uint8Array();
  }
  yield decode(false);
}

/** A file's lines in batches, trimmed. Blank lines are kept, so that errors can give line numbers. */
export async function* lines(bytes: AsyncIterable<Uint8Array>, name: string, longest: number): AsyncIterable<string[]> {
  let rest = "";
  for await (const text of decoded(bytes, name)) {
    const found = text.split("\n");
    found[0] = rest + found[0];
    if (found.some((line) => line.length > longest)) {
      throw new Problem("too-large", `${name} has a line of more than ${grouped(longest)} characters.`);
    }
    rest = found.pop()!;
    if (found.length) yield found.map((line) => line.trim());
  }
  if (rest) yield [rest.trim()];
}

/** Gives undefined if the line is not JSON. */
export function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
