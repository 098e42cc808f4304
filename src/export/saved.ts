import type { AuditReport } from "../model/audit";
import { withCompleteness } from "../model/completeness";
import type { Summary } from "../model/export";
import { Problem } from "../model/problem";
import type { OtherUrl } from "../tables/other-urls";
import type { ExportPage } from "../tables/pages";
import type { ExportSource } from "../tables/source";
import { oneLine } from "./escape";
import { JSON_LAYOUT } from "./formats/json";
import { decoded, lines, parseLine } from "./lines";
import { checkShape, type SavedHead } from "./saved-shape";

/** Reads the file from its start. It is called once for each pass. */
export type Opener = () => AsyncIterable<Uint8Array>;

/** A little less than the longest string that V8 can hold. */
const MOST_CHARACTERS = 500_000_000;
/** A page is stored in a few parts of under 2 MB each, so a longer line cannot be a page. */
const LONGEST_PAGE = 50_000_000;
const BATCH = 500;
const NON_AUDIT_FIELDS = ["success", "summary", "discover", "fields", "isNarrowed", "pages", "otherUrls"];

interface Saved {
  head: unknown;
  /** Reads a list's items in batches. With `wanted`, only those at the positions that it accepts. */
  items(list: "pages" | "otherUrls", wanted?: (at: number) => boolean): AsyncIterable<unknown[]>;
}

/** Measures the file or its first line without keeping it in memory, and throws if it is too long for a string. */
async function measure(open: Opener, name: string, part: "file" | "first line"): Promise<number> {
  let length = 0;
  for await (const piece of decoded(open(), name)) {
    const end = part === "file" ? -1 : piece.indexOf("\n");
    length += end < 0 ? piece.length : end;
    if (length > MOST_CHARACTERS) {
      throw new Problem("too-large", `${name} is too large to read once reformatted; use it as it was exported.`);
    }
    if (end >= 0) break;
  }
  return length;
}

/** Reads a file a line at a time, if it still has the layout that Sitewalk wrote. Otherwise it gives null. */
async function readByLines(open: Opener, name: string): Promise<Saved | null> {
  const longest = Math.max(LONGEST_PAGE, await measure(open, name, "first line"));
  let head: unknown;
  for await (const [first = ""] of lines(open(), name, longest)) {
    if (first.endsWith(JSON_LAYOUT.pages)) head = parseLine(`${first}]}`);
    break;
  }
  async function* items(list: string, wanted = (_: number) => true): AsyncIterable<unknown[]> {
    let [section, number, at] = ["pages", 0, 0];
    for await (const batch of lines(open(), name, longest)) {
      const found: unknown[] = [];
      for (const line of batch) {
        if (++number === 1 || !line) continue;
        if (section === "end") throw new Problem("invalid", `${name} goes on after its end, at line ${number}.`);
        if (line === JSON_LAYOUT.otherUrls) section = "otherUrls";
        else if (line === JSON_LAYOUT.end) section = "end";
        else if (section === list && wanted(at++)) {
          found.push(parseLine(line.endsWith(",") ? line.slice(0, -1) : line));
          if (!found.at(-1)) throw new Problem("invalid", `${name} is damaged or cut short at line ${number}.`);
        }
      }
      if (found.length) yield found;
    }
    if (section !== "end") throw new Problem("invalid", `${name} is cut short: it ends at line ${number}.`);
  }
  return head ? { head, items } : null;
}

function parseWhole(text: string, name: string): Record<string, unknown> | null {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = oneLine((error as Error).message);
    throw new Problem("invalid", `${name} is not JSON (${cause}); save the crawl with --format json.`);
  }
}

async function readWhole(open: Opener, name: string): Promise<Saved> {
  await measure(open, name, "file");
  let text = "";
  for await (const piece of decoded(open(), name)) text += piece;
  if (!text.trim()) throw new Problem("invalid", `${name} is empty.`);
  const head = parseWhole(text, name);
  async function* items(list: string, wanted = (_: number) => true): AsyncIterable<unknown[]> {
    const all = head?.[list];
    if (!Array.isArray(all)) throw new Problem("invalid", `${name} is not a Sitewalk JSON export (no ${list} list).`);
    const found = all.filter((_, at) => wanted(at));
    for (let at = 0; at < found.length; at += BATCH) yield found.slice(at, at + BATCH);
  }
  return { head, items };
}

function auditOf(head: SavedHead, name: string): AuditReport | null {
  if (!head.scores) return null;
  checkShape("audit", head, name, "");
  const audit = Object.entries(head).filter(([key]) => !NON_AUDIT_FIELDS.includes(key));
  return Object.fromEntries(audit) as unknown as AuditReport;
}

/** Opens a saved JSON export. The whole file is checked first, so that no export from it fails halfway. */
export async function readSaved(open: Opener, name = "The file"): Promise<ExportSource> {
  const saved = (await readByLines(open, name)) ?? (await readWhole(open, name));
  checkShape("head", saved.head, name, "");
  // In tenths, by the page's position in the file.
  const priorities: number[] = [];
  for await (const batch of saved.items("pages")) {
    for (const page of batch) {
      checkShape("page", page, name, `page ${priorities.length + 1}`);
      priorities.push(Math.round((page as ExportPage).priority * 10));
    }
  }
  let others = 0;
  for await (const batch of saved.items("otherUrls")) {
    for (const other of batch) checkShape("otherUrl", other, name, `other URL ${++others}`);
  }
  const { summary, discover, fields, isNarrowed } = saved.head as SavedHead;
  return {
    // The pages are counted again, because the user may have removed some.
    summary: { ...withCompleteness(summary as Summary), totalPages: priorities.length },
    audit: auditOf(saved.head as SavedHead, name),
    fields,
    discover,
    isNarrowed,
    async *pages(_details, order) {
      const levels = order === "priority" ? [...new Set(priorities)].sort((a, b) => b - a) : [null];
      for (const level of levels) {
        yield* saved.items("pages", (at) => level === null || priorities[at] === level) as AsyncIterable<ExportPage[]>;
      }
    },
    otherUrls: () => saved.items("otherUrls") as AsyncIterable<OtherUrl[]>,
  };
}
