import { ATTACHMENT_LIMITS, knownColumn } from "../../model/attachments";
import { LIMITS } from "../../model/limits";
import type { Dataset } from "../../model/schemas/attachments";
import { counted, grouped } from "../../model/wording";
import { cleanUrl, resolveUrl } from "../../web/url";
import { withoutAddresses } from "../addresses";
import type { OpenLog } from "../files";
import { unusable } from "../sheet";
import { pathOf, type Site } from "../site";
import { botOf } from "./bots";
import { LOG_COLUMNS, PLAIN_COLUMNS, UrlCounts } from "./counts";
import { isCsvHeader, type LoggedRequest } from "./formats";

/** No server logs a longer line. The rest of one is skipped, so that a file without line breaks cannot fill the memory. */
const LONGEST_LINE = 100_000;
/** A path that the URL parser would leave as it is. Most are, and parsing takes longer than all the rest. */
const PLAIN_PATH = /^(\/[\w~-][\w.~-]*)*\/?$/;
const HOST_NAME = /^([a-z\d-]+\.)+[a-z][a-z\d-]*$/;
/** Making room sorts all the unknown URLs, so it waits until there are this many times as many as are kept. */
const HIGHEST_LOAD = 2;

/** Splits a text that comes in pieces into lines, a piece at a time. */
async function* linesOf(pieces: OpenLog["text"]): AsyncIterable<string[]> {
  let rest = "";
  for await (const piece of pieces) {
    const text = rest + piece;
    // A piece may end between the two characters of a Windows line break.
    const lines = text.includes("\r") ? text.split(/\r\n|\r(?!$)|\n/) : text.split("\n");
    rest = lines.pop()!.slice(0, LONGEST_LINE);
    yield lines;
  }
  yield [rest];
}

/** Adds up the requests of any number of log files. */
export class LogReader {
  private readonly counts = new UrlCounts();
  private readonly names: string[] = [];
  private readonly notices: string[] = [];
  private readonly total = { counted: 0, withUserAgent: 0, own: 0 };
  private readonly period = { from: Number.POSITIVE_INFINITY, to: 0 };
  private known: Set<number> | undefined;

  /** `knownPaths` gives the `pathHash` of each URL of the crawl. Only a log with very many URLs needs them. */
  constructor(
    private readonly site: Site,
    private readonly knownPaths: () => Promise<Iterable<number>>,
  ) {}

  /** The URL that a request is counted under, or null if it asked for none, as `OPTIONS *` does. */
  private urlOf({ host: written, target: whole }: LoggedRequest): string | null {
    const { site } = this;
    const target = whole.slice(0, LIMITS.urlLength);
    const hasHost = !target.startsWith("/");
    let path = target;
    let host = written?.toLowerCase();
    if (hasHost || !PLAIN_PATH.test(target)) {
      const url = resolveUrl(hasHost ? target : site.origin + target);
      if (!url) return null;
      path = pathOf(cleanUrl(url)).slice(0, LIMITS.urlLength);
      if (hasHost) host = new URL(url).hostname;
    }
    path = withoutAddresses(path);
    // A request to the server's IP address, or to a catch-all name such as "_", reaches the site too.
    return !host || site.hasHostName(host) || !HOST_NAME.test(host) ? path : `https://${host.slice(0, 253)}${path}`;
  }

  /** Returns whether the request could be counted. */
  private count(request: LoggedRequest): boolean {
    const { total, period } = this;
    const { status, userAgent, time } = request;
    const url = this.urlOf(request);
    if (url === null) return false;
    const bot = userAgent ? botOf(userAgent) : undefined;
    if (bot === "sitewalk") {
      total.own++;
      return true;
    }
    total.counted++;
    if (userAgent !== undefined) total.withUserAgent++;
    if (time < period.from) period.from = time;
    if (time > period.to) period.to = time;
    this.counts.count(url, status, bot, time);
    return true;
  }

  private async makeRoom(): Promise<void> {
    this.known ??= new Set(await this.knownPaths());
    this.counts.makeRoom(this.known);
  }

  async read({ name, text, readLine }: OpenLog): Promise<void> {
    const skipped = { count: 0, first: 0 };
    let lineNumber = 0;
    for await (const lines of linesOf(text)) {
      for (const written of lines) {
        lineNumber++;
        const line = written.trim();
        const request = readLine(line);
        if ((request && this.count(request)) || /^([[\]]?$|#)/.test(line) || isCsvHeader(line)) continue;
        skipped.count++;
        skipped.first ||= lineNumber;
      }
      if (this.counts.load > HIGHEST_LOAD) await this.makeRoom();
    }
    this.names.push(name);
    // The line is not quoted, because it may hold an address.
    if (skipped.count > 0) {
      const lines = counted(skipped.count, "line");
      this.notices.push(
        `Skipped ${lines} of ${name} that could not be read as a request, as on line ${grouped(skipped.first)}.`,
      );
    }
  }

  /** The counts of all the files that were read, or null if there were none. */
  async finish(): Promise<Dataset | null> {
    const { names, total, period, counts } = this;
    if (names.length === 0) return null;
    const name =
      names.length === 1 ? names[0]! : `${names[0]!.slice(0, 150)} and ${counted(names.length - 1, "more log")}`;
    if (total.counted === 0)
      throw unusable(
        name,
        total.own > 0 ? "has only Sitewalk's own requests, which are not counted" : "has no request for a URL",
      );
    if (counts.load > 1) await this.makeRoom();

    const notices = this.notices.slice(0, 10);
    if (total.own > 0) notices.push(`Left out ${counted(total.own, "request")} by Sitewalk itself.`);
    if (total.withUserAgent < total.counted) {
      const which = total.withUserAgent
        ? `${counted(total.counted - total.withUserAgent, "request")} in the log have`
        : "The log has";
      notices.push(`${which} no User-Agent, so bots cannot be told from visitors.`);
    }
    if (counts.hasGroups) {
      const many = `The log has more URLs outside the crawl than the ${grouped(ATTACHMENT_LIMITS.unknownLogUrls)} that are listed`;
      notices.push(`${many}, so the rarest are counted in groups such as /search?* and /tag/*.`);
    }
    const columns = total.withUserAgent > 0 ? LOG_COLUMNS : PLAIN_COLUMNS;
    const iso = (time: number): string | null => (period.to > 0 ? new Date(time).toISOString() : null);
    return {
      kind: "log",
      name,
      columns: columns.map(knownColumn),
      rows: counts.rows(columns),
      notices,
      from: iso(period.from),
      to: iso(period.to),
    };
  }
}
