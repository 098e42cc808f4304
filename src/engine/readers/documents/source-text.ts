import { LIMITS } from "../../../model/limits";
import { decodePage } from "../../../page/decode";
import type { Download } from "../reader";
import { CUT_NOTE } from "./converter";

/** Text has none of these, bar a stray one. */
const BINARY = /[^\P{Cc}\t\n\f\r]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a saved log has a terminal's colour codes
const NOISE = /\0|\x1b\[[\d;]*[mK]/g;
const SAMPLE = 2000;

/** A text file's characters, with "\n" as its line ends, and no more than can be stored. Null for a file that is not text. */
export async function sourceText({ contentType, body }: Download): Promise<{ text: string; cut: string[] } | null> {
  const isCut = body.length > LIMITS.partBytes;
  // A line end is never the middle of a character, which would mislead the detector of encodings.
  const end = isCut ? body.lastIndexOf(10, LIMITS.partBytes) + 1 || LIMITS.partBytes : body.length;
  const text = await decodePage({ contentType, body: body.subarray(0, end) });
  const sample = text.slice(0, SAMPLE).replaceAll("\x1b[", "");
  if ((sample.match(BINARY)?.length ?? 0) > 1 + sample.length / 50) return null;
  return { text: text.replace(/\r\n?/g, "\n").replace(NOISE, ""), cut: isCut ? [CUT_NOTE] : [] };
}
