// Matches the rows of a crawl's attachments with its URLs, and combines the rows that belong to one URL.
import { tryDecodeURIComponent } from "hono/utils/url";
import { ATTACHMENT_LIMITS, KNOWN_COLUMNS } from "../model/attachments";
import { Problem } from "../model/problem";
import type { Cell, DataColumn, DataInfo, DataRow } from "../model/schemas/attachments";
import { NO_URL, type UrlIndex } from "../model/urls";
import { hostOf, urlKey } from "../web/url";
import { pathOf, Site } from "./site";

export interface StoredData {
  id: string;
  info: DataInfo;
  rows(): AsyncIterable<DataRow[]>;
}

export interface OutsideColumn extends Pick<DataColumn, "label" | "type" | "known"> {
  name: string;
  /** Takes the id of a URL of the crawl, or of an unmatched one. */
  value(id: number): Cell;
}

export interface JoinedFile {
  id: string;
  info: DataInfo;
  columns: OutsideColumn[];
  has(id: number): boolean;
  matched: number;
  unmatched: number;
  /** A host in the file that is not the crawl's, if no row of the file is on one that is. */
  foreignHost: string | null;
}

/** A crawl's outside data. The URLs that the crawl does not know have the ids that follow the crawl's own. */
export interface Outside {
  /** Changes whenever a file is attached or removed. */
  version: string;
  files: JoinedFile[];
  columns: Map<string, OutsideColumn>;
  /** The URL with the id `urls.size + at`. */
  unmatched: string[];
  /** About how much memory it holds. */
  bytes: number;
}

const isUrl = (text: string): boolean => /^https?:\/\/[^/]+\//.test(text);

/** An accent or a Japanese voicing mark that is written apart from its letter, as text from a Mac can have it. */
const COMBINING_MARK = /%CC%|%E3%82%9[9A]/i;

const composed = (url: string): string =>
  url.replace(/.(%[89A-F][\dA-F])+/gi, (run) => encodeURI(tryDecodeURIComponent(run).normalize()));

/** About what a value takes in an array: whole numbers are stored in place, and the others are objects. */
const bytesOf = (cell: Cell): number =>
  typeof cell === "string"
    ? cell.length > 10
      ? 20 + cell.length
      : 4
    : cell === null || Number.isInteger(cell)
      ? 4
      : 16;

/** The values of one column, at the places of the file's distinct URLs. */
class Values {
  readonly cells: Cell[] = [];
  /** For a mean, the weight of the values so far. */
  private weights: number[] = [];

  constructor(private readonly combine: DataColumn["combine"]) {}

  /** Returns how many more bytes the column takes now. */
  add(place: number, value: Cell, impressions: number): number {
    const { cells, combine, weights } = this;
    const bytesBefore = place < cells.length ? bytesOf(cells[place]!) : 0;
    const weight = combine === "position" ? impressions : 1;
    const earlier = cells[place] ?? null;
    const isMean = combine === "mean" || combine === "position";
    if (isMean) weights[place] = (weights[place] ?? 0) + (value === null ? 0 : weight);
    if (earlier === null || value === null) cells[place] = earlier ?? value;
    else if (combine === "largest") cells[place] = value > earlier ? value : earlier;
    else if (typeof earlier === "string") cells[place] = listed(earlier, String(value));
    else if (isMean) cells[place] = earlier + ((Number(value) - earlier) * weight) / weights[place]!;
    else cells[place] = earlier + Number(value);
    return bytesOf(cells[place]!) - bytesBefore;
  }

  /** Drops the noise that adding up fractions leaves in the last digits. */
  finish(): void {
    this.weights = [];
    this.cells.forEach((cell, place) => {
      if (typeof cell !== "number" || Number.isInteger(cell)) return;
      this.cells[place] = Number(this.combine === "position" ? cell.toFixed(2) : cell.toPrecision(14));
    });
  }
}

/** Adds a text to those of the same URL, while there is room. */
function listed(texts: string, text: string): string {
  if (`; ${texts}; `.includes(`; ${text}; `) || texts.endsWith("; …")) return texts;
  return `${texts}; ${texts.length + text.length > ATTACHMENT_LIMITS.cellLength ? "…" : text}`;
}

/** "Engaged sessions" becomes `engagedSessions`. A name that is taken gets a number. */
function nameFor(label: string, isTaken: (name: string) => boolean): string {
  const words =
    label
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const camel = words.map((word, at) => (at ? word[0]!.toUpperCase() + word.slice(1) : word)).join("");
  const stem = (/^\p{L}/u.test(camel) ? camel : `column${camel}`).slice(0, 60).toWellFormed();
  let name = stem;
  for (let number = 2; isTaken(name) || name in {}; number++) name = `${stem}${number}`;
  return name;
}

function withCtr(columns: OutsideColumn[]): OutsideColumn[] {
  const [clicks, impressions] = ["clicks", "impressions"].map((name) => columns.find(({ known }) => known === name));
  if (!clicks || !impressions) return columns;
  const value = (id: number): Cell => {
    const shown = Number(impressions.value(id));
    return shown > 0 ? Math.round((Number(clicks.value(id)) / shown) * 10_000) / 10_000 : null;
  };
  return columns.toSpliced(columns.indexOf(impressions) + 1, 0, { name: "ctr", label: "CTR", type: "number", value });
}

class Join {
  readonly unmatched: string[] = [];
  readonly columns = new Map<string, OutsideColumn>();
  bytes = 0;
  private readonly unmatchedIds = new Map<string, number>();
  private readonly site: Site;
  private hosts: Set<string> | undefined;

  constructor(
    private readonly urls: UrlIndex,
    startUrl: string,
    private readonly takenNames: Set<string>,
    private readonly added: string | undefined,
  ) {
    this.site = new Site(startUrl);
  }

  /** The crawl's id for a URL. One that differs only in its scheme or in www counts, if the crawl lacks the exact one. */
  private find(url: string): number {
    const { urls, site } = this;
    let id = urls.find(url);
    if (id === NO_URL && !url.startsWith(`${site.origin}/`) && site.has(url)) id = urls.find(site.origin + pathOf(url));
    if (id === NO_URL && COMBINING_MARK.test(url)) id = urls.find(composed(url));
    return id !== NO_URL && urls.state(id) === "alias" ? urls.target(id) : id;
  }

  private idOf(url: string): number {
    const id = isUrl(url) ? this.find(url) : NO_URL;
    if (id !== NO_URL) return id;
    const key = isUrl(url) ? urlKey(url) : url;
    if (!this.unmatchedIds.has(key)) {
      this.unmatchedIds.set(key, this.urls.size + this.unmatched.length);
      this.unmatched.push(url);
      this.bytes += 24 + url.length;
    }
    return this.unmatchedIds.get(key)!;
  }

  private checkRoom(rows: number): void {
    const { joinedBytes, rows: mostRows } = ATTACHMENT_LIMITS;
    if (this.added === undefined || (this.bytes <= joinedBytes && rows < mostRows)) return;
    const over = `With ${this.added}, this crawl's outside data would take over ${joinedBytes / 2 ** 20} MB of memory`;
    throw new Problem("too-large", `${over}; delete some of its columns or rows, or remove another file.`);
  }

  private isOnCrawledHost(url: string): boolean {
    const { urls } = this;
    if (this.site.has(url)) return true;
    if (!this.hosts) {
      this.hosts = new Set();
      for (let id = 0; id < urls.size; id++) if (urls.internal(id)) this.hosts.add(hostOf(urls.url(id)));
    }
    return this.hosts.has(hostOf(url));
  }

  async file({ id: fileId, info, rows }: StoredData): Promise<JoinedFile> {
    const { urls, site } = this;
    const values = info.columns.map(({ combine }) => new Values(combine));
    const impressionsAt = info.columns.findIndex(({ known }) => known === "impressions") + 1;
    // By id, one more than the URL's place in `values`.
    const places = new Uint32Array(urls.size + this.unmatched.length + ATTACHMENT_LIMITS.rows);
    const found = { matched: 0, unmatched: 0, isOnSite: false, otherHost: null as string | null };
    for await (const part of rows()) {
      for (const row of part) {
        const url = row[0].startsWith("/") ? site.origin + row[0] : row[0];
        const id = this.idOf(url);
        if (!places[id]) {
          this.checkRoom(found.matched + found.unmatched);
          found[id < urls.size ? "matched" : "unmatched"]++;
          places[id] = found.matched + found.unmatched;
        }
        if (!found.isOnSite && isUrl(url)) {
          found.isOnSite = this.isOnCrawledHost(url);
          found.otherHost ??= hostOf(url);
        }
        const impressions = (impressionsAt && Number(row[impressionsAt])) || 1;
        for (let at = 0; at < values.length; at++)
          this.bytes += values[at]!.add(places[id]! - 1, row[at + 1] ?? null, impressions);
      }
    }
    for (const column of values) column.finish();
    const placeOf = places.slice(0, urls.size + this.unmatched.length);
    this.bytes += placeOf.byteLength;
    const columns = withCtr(info.columns.map((column, at) => this.column(column, info, values[at]!.cells, placeOf)));
    for (const column of columns) this.columns.set(column.name, column);
    const { matched, unmatched, isOnSite, otherHost } = found;
    return {
      id: fileId,
      info,
      columns,
      has: hasIn(placeOf),
      matched,
      unmatched,
      foreignHost: isOnSite ? null : otherHost,
    };
  }

  private column(
    { label, type, known }: DataColumn,
    { kind }: DataInfo,
    cells: Cell[],
    placeOf: Uint32Array,
  ): OutsideColumn {
    const name = known ?? nameFor(label, (it) => this.takenNames.has(it));
    this.takenNames.add(name);
    // A log has every request, so a URL that it lacks had none. A sheet may have been cut off, as Search Console's is.
    const missing = kind === "log" && type === "number" ? 0 : null;
    return { name, label, type, known, value: reader(cells, placeOf, missing) };
  }
}

// These closures are made apart from `Join`, so that they do not keep its working memory alive.
const hasIn =
  (placeOf: Uint32Array) =>
  (id: number): boolean =>
    Boolean(placeOf[id]);
const reader =
  (cells: Cell[], placeOf: Uint32Array, missing: Cell) =>
  (id: number): Cell =>
    placeOf[id] ? cells[placeOf[id] - 1]! : missing;

export interface JoinTarget {
  urls: UrlIndex;
  startUrl: string;
  /** The names of the tables' own columns, which a CSV file's columns must not take. */
  reservedNames: string[];
  /** The name of a file that is being attached. The join is then refused as soon as it takes too much memory. */
  added?: string;
}

export const versionOf = (stored: { id: string }[]): string => stored.map(({ id }) => id).join();

export async function joinOutside(
  stored: StoredData[],
  { urls, startUrl, reservedNames, added }: JoinTarget,
): Promise<Outside> {
  const join = new Join(urls, startUrl, new Set([...reservedNames, ...Object.keys(KNOWN_COLUMNS), "ctr"]), added);
  const files: JoinedFile[] = [];
  for (const data of stored) files.push(await join.file(data));
  return { version: versionOf(stored), files, columns: join.columns, unmatched: join.unmatched, bytes: join.bytes };
}
