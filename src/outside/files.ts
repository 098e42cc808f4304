// Opens a user's file, and tells what it is by its content. This runs in the CLI, in the browser and in the Worker.
import { getEncoding } from "encoding-sniffer/sniffer";
import { unzipSync } from "fflate";
import { ATTACHMENT_LIMITS } from "../model/attachments";
import { concat } from "../model/bytes";
import { Problem } from "../model/problem";
import { type Bytes, peek, unzipped } from "../web/unzip";
import { type LineReader, lineReaderFor } from "./logs/formats";
import { lacksUrls, readSheet, type Sheet, unusable } from "./sheet";

export interface InputFile {
  name: string;
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface OpenLog {
  name: string;
  text: AsyncIterable<string> | Iterable<string>;
  readLine: LineReader;
}

/** The most bytes to read, once a file is unpacked. */
export interface SizeLimits {
  sheet: number;
  log: number;
  /** Ends the message for a file that is larger. */
  advice: string;
}

export const LOCAL_LIMITS: SizeLimits = {
  sheet: ATTACHMENT_LIMITS.sheetBytes,
  log: Number.POSITIVE_INFINITY,
  advice: "split it, or unpack it if it is a zip of logs",
};

const HEAD_BYTES = 64 * 1024;
const ZIP_STARTS = ["PK\u0003\u0004", "PK\u0005\u0006"];
const FIRST_LINES = 100;
const TAR = /^.{257}ustar/s;
const JSON_LIST = /^\s*\[\s*\{\s*"/;
const SAVE_AS_CSV = "save it as CSV UTF-8";

/** Files that people take for one that can be read, by how they start. */
const OTHER_FORMATS: [RegExp, string][] = [
  [/^%PDF/, "a PDF; export the data as CSV"],
  [/^(BZh\d1AY|\uFFFD7zXZ|\(\uFFFD\/\uFFFD|7z\uFFFD)/, "packed in a way that cannot be read; unpack it, or use gzip"],
  [TAR, "a tar archive; unpack it, and give the files in it"],
  [/^[^\n]*\0/, `a binary file, such as an Excel workbook; ${SAVE_AS_CSV}`],
  [/^\{\\rtf/, "rich text; save it as plain text"],
  [/^\s*<(\?xml|!doctype|html|urlset|table)/i, "XML or HTML, and not a CSV file or a log"],
  [/^(\d{4}\/\d\d\/\d\d [\d:]+|\[\w{3} \w{3} [^\]]+\]) \[[\w:]+\]/, "a server's error log; give its access log"],
  [/^#Software: |^#Version: /, "a log in the W3C format; only those of nginx, Apache and Cloudflare can be read"],
  [
    /^\s*(\[\s*)?\{\s*"/,
    "JSON, but not a log of requests. Cloudflare's needs the fields ClientRequestURI and EdgeResponseStatus",
  ],
];

async function* unpacked({ name, bytes }: InputFile): Bytes {
  async function* source(): Bytes {
    yield* bytes;
  }
  try {
    yield* unzipped(source(), Number.POSITIVE_INFINITY);
  } catch (error) {
    throw Problem.from(error) ?? unusable(name, `cannot be read: ${(error as Error).message}`);
  }
}

const tooLarge = (name: string, most: number, { advice }: SizeLimits): Problem =>
  new Problem("too-large", `${name} is over ${most / 2 ** 20} MB when it is unpacked; ${advice}.`);

async function* within(bytes: Bytes, most: number, problem: Problem): Bytes {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > most) throw problem;
    yield chunk;
  }
}

async function* decoded(bytes: Bytes, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

async function collected<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Cloudflare's dashboard saves a log as one JSON array, which cannot be read as it streams. */
function listAsLines(json: string): string[] {
  try {
    return (JSON.parse(json) as unknown[]).map((record) => JSON.stringify(record));
  } catch {
    return json.split("\n").map((line) => line.trim());
  }
}

function zipEntries(name: string, zip: Uint8Array, limits: SizeLimits): InputFile[] {
  let size = 0;
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(zip, {
      filter({ name: path, originalSize }) {
        if (/^(xl\/|Index\/|mimetype$)/.test(path)) throw unusable(name, `is a spreadsheet's own file; ${SAVE_AS_CSV}`);
        size += originalSize;
        if (size > limits.sheet) throw tooLarge(name, limits.sheet, limits);
        // macOS adds a hidden file for each one that it packs.
        return originalSize > 0 && !/(^|\/)(\.|__MACOSX)/.test(path);
      },
    });
  } catch (error) {
    throw Problem.from(error) ?? unusable(name, "is a zip that is damaged, cut short or locked with a password");
  }
  return Object.values(entries).map((bytes) => ({ name, bytes: [bytes] }));
}

/** Search Console's zip has a file for each of its tabs, under translated names. The pages' has the most whole URLs. */
function tableOfPages(name: string, sheets: Sheet[]): Sheet {
  const count = ({ rows, column }: Sheet, start: RegExp): number =>
    rows.filter(({ cells }) => start.test(cells[column] ?? "")).length;
  const [best, next] = sheets
    .map((sheet) => ({ sheet, urls: count(sheet, /^(https?:)?\//i) }))
    .filter(({ sheet, urls }) => urls > sheet.rows.length / 2)
    .sort((a, b) => b.urls - a.urls);
  if (!best) throw unusable(name, "has no log, and no table with a column of URLs");
  if (next && next.urls > 1)
    throw unusable(name, "has several tables of URLs; unpack it, and give the ones that you want");
  return best.sheet;
}

async function* contents(file: InputFile, limits: SizeLimits, isInZip: boolean): AsyncIterable<OpenLog | Sheet> {
  const { name } = file;
  const [head, whole] = await peek(unpacked(file), HEAD_BYTES);
  const small = (): Bytes => within(whole, limits.sheet, tooLarge(name, limits.sheet, limits));
  const encoding = getEncoding(head.subarray(0, 4), { defaultEncoding: "utf-8" });
  const start = new TextDecoder(encoding).decode(head);

  if (ZIP_STARTS.some((magic) => start.startsWith(magic)) && !isInZip) {
    const sheets: Sheet[] = [];
    let hasLogs = false;
    for (const entry of zipEntries(name, concat(await collected(small())), limits)) {
      for await (const found of contents(entry, limits, true)) {
        if ("rows" in found) sheets.push(found);
        else yield found;
        hasLogs ||= "text" in found;
      }
    }
    if (!hasLogs || sheets.length > 0) yield tableOfPages(name, sheets);
    return;
  }

  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start.replace(/^\0+/, "")))?.[1];
  if (JSON_LIST.test(start)) {
    const lines = listAsLines((await collected(decoded(small(), encoding))).join(""));
    const readLine = lineReaderFor(lines.slice(0, FIRST_LINES));
    if (readLine) yield { name, text: [lines.join("\n")], readLine };
    else if (!isInZip) throw new Problem("unsupported", `${name} is ${other}.`);
    return;
  }
  // A tar archive has its files' lines unchanged, between headers that would pass for damaged lines.
  const firstLines = TAR.test(start) ? [] : start.split(/[\r\n]+/, FIRST_LINES).map((line) => line.trim());
  const readLine = lineReaderFor(firstLines);
  if (readLine) {
    yield { name, text: decoded(within(whole, limits.log, tooLarge(name, limits.log, limits)), encoding), readLine };
    return;
  }
  const text = other ? "" : (await collected(decoded(small(), encoding))).join("");
  const sheet = readSheet(name, text);
  if (sheet) yield sheet;
  else if (isInZip) return;
  else if (other) throw new Problem("unsupported", `${name} is ${other}.`);
  else if (text.trim()) throw lacksUrls(name, text);
}

/** What a file holds: a sheet, logs, or nothing if it is empty. A log must be read before the next item is asked for. */
export const openFile = (file: InputFile, limits: SizeLimits): AsyncIterable<OpenLog | Sheet> =>
  contents({ ...file, name: file.name.slice(0, 150).toWellFormed() }, limits, false);
