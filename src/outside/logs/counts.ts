import { ATTACHMENT_LIMITS, type KnownColumn } from "../../model/attachments";
import type { DataRow } from "../../model/schemas/attachments";
import { pathHash } from "../site";
import type { Bot } from "./bots";

class Counts implements Partial<Record<KnownColumn, number>> {
  hits = 0;
  googlebotHits = 0;
  aiBotHits = 0;
  botHits = 0;
  wastedBotHits = 0;
  redirectHits = 0;
  errorHits = 0;
  /** In days since 1970, or 0. */
  lastGooglebotHit = 0;
  /** The crawl knows the URL, so it keeps its own row. */
  isKnown = false;

  add(other: Counts): void {
    for (const name of LOG_COLUMNS) {
      this[name] = name === "lastGooglebotHit" ? Math.max(this[name], other[name]) : this[name] + other[name];
    }
  }
}

export const PLAIN_COLUMNS = ["hits", "redirectHits", "errorHits"] as const;
// biome-ignore format: the order is that of the table
export const LOG_COLUMNS = [
  "hits", "googlebotHits", "aiBotHits", "lastGooglebotHit", "botHits", "wastedBotHits", "redirectHits", "errorHits",
] as const;

const DAY_MS = 86_400_000;
/** Long URLs reach this before there are too many of them. */
const MOST_UNKNOWN_CHARACTERS = 5_000_000;

/** The group that takes a URL in: `/a/b?c=1` goes to `/a/b?*`, that goes to `/a/*`, that to `/*`, and other hosts to `*`. */
function groupOf(url: string): string {
  const query = url.indexOf("?");
  if (query >= 0 && !url.endsWith("?*")) return `${url.slice(0, query)}?*`;
  const path = (query < 0 ? url : url.slice(0, query)).replace(/\/\*?$/, "");
  if (url.startsWith("/")) return `${path.slice(0, path.lastIndexOf("/") + 1) || "/"}*`;
  return path.lastIndexOf("/") > path.indexOf("//") + 1 ? `${path.slice(0, path.lastIndexOf("/"))}/*` : "*";
}

/** A slice of a string keeps the whole of that string in memory, which here is a piece of the log. A copy does not. */
const copyOf = (text: string): string => ` ${text}`.slice(1);

/** The requests of a log, counted by URL, in memory that does not grow with the log. */
export class UrlCounts {
  private readonly byUrl = new Map<string, Counts>();
  /** The rows that are not known to be the crawl's, and the length of their URLs. */
  private unknown = { rows: 0, characters: 0 };
  /** Whether some URLs have lost their own row. */
  hasGroups = false;

  private countsOf(url: string): Counts {
    let counts = this.byUrl.get(url);
    if (!counts) {
      counts = new Counts();
      this.byUrl.set(copyOf(url), counts);
      this.unknown.rows++;
      this.unknown.characters += url.length;
    }
    return counts;
  }

  count(url: string, status: number, bot: Bot | undefined, time: number): void {
    const counts = this.countsOf(url);
    // 304 answers a conditional request for a page that works. 499 is nginx's note that the visitor left.
    const isRedirect = status >= 300 && status < 400 && status !== 304;
    const isError = status >= 400 && status !== 499;
    counts.hits++;
    if (isRedirect) counts.redirectHits++;
    if (isError) counts.errorHits++;
    if (!bot) return;
    counts.botHits++;
    if (isRedirect || isError) counts.wastedBotHits++;
    if (bot === "ai") counts.aiBotHits++;
    if (bot !== "googlebot") return;
    counts.googlebotHits++;
    counts.lastGooglebotHit = Math.max(counts.lastGooglebotHit, Math.floor(time / DAY_MS) || 0);
  }

  /** How full the room for unknown URLs is. At 1 it is full. */
  get load(): number {
    const { rows, characters } = this.unknown;
    return Math.max(rows / ATTACHMENT_LIMITS.unknownLogUrls, characters / MOST_UNKNOWN_CHARACTERS);
  }

  private markKnown(known: Set<number>): [string, Counts][] {
    const unknown: [string, Counts][] = [];
    for (const [url, counts] of this.byUrl) {
      if (counts.isKnown) continue;
      // The hashes say nothing of hosts, so a URL on another host is never taken as known.
      counts.isKnown = url.startsWith("/") && known.has(pathHash(url));
      if (counts.isKnown) this.forget(url);
      else unknown.push([url, counts]);
    }
    return unknown;
  }

  private forget(url: string): void {
    this.unknown.rows--;
    this.unknown.characters -= url.length;
  }

  /** Moves the rarest URLs that the crawl does not know into groups, until the others fit. No hit is lost. */
  makeRoom(known: Set<number>): void {
    for (let unknown = this.markKnown(known); this.load > 1; unknown = this.markKnown(known)) {
      this.hasGroups = true;
      // Of URLs with as many hits, the ones with a query go first, and groups go last.
      const worth = (url: string, { hits }: Counts): number =>
        hits * 3 + (url.endsWith("*") ? 2 : Number(!url.includes("?")));
      const ranked = unknown.map(([url, counts]) => ({ url, counts, worth: worth(url, counts) }));
      for (const { url, counts } of ranked.sort((a, b) => a.worth - b.worth)) {
        if (this.load <= 1) return;
        const group = groupOf(url);
        if (group === url) continue;
        this.byUrl.delete(url);
        this.forget(url);
        this.countsOf(group).add(counts);
      }
    }
  }

  /** A row for each URL, with the most hits first. */
  rows(columns: readonly (typeof LOG_COLUMNS)[number][]): DataRow[] {
    const day = (days: number): string | null => (days ? new Date(days * DAY_MS).toISOString().slice(0, 10) : null);
    return [...this.byUrl]
      .sort(([, a], [, b]) => b.hits - a.hits)
      .map(([url, counts]) => [
        url,
        ...columns.map((name) => (name === "lastGooglebotHit" ? day(counts[name]) : counts[name])),
      ]);
  }
}
