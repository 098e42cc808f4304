import { hash32 } from "../../../model/hash";
import type { Link } from "../../../model/page";
import type { Trap } from "../../../model/site";
import { wordingOf } from "../../../model/text-hash";
import { pack, unpack } from "../../../store/packing";
import type { FetchedPage } from "../../fetch-result";
import { combinesParameters, type Family } from "./families";

/** How many pages in a row must bring nothing new before their family is closed. */
const STALE_PAGES_TO_CLOSE: Partial<Record<Trap["kind"], number>> = {
  calendar: 18,
  facets: 50,
  "endless-pages": 8,
  "session-id": 2,
};
const FAMILIES = 2000;
const VOCABULARIES = 100;
const WORD_BITS = 8192;
const FILTERS = 5000;

interface FamilyRecord {
  /** Pages in a row that brought nothing new; -1 once the family has shown itself to be real. */
  stale: number;
  /** The last page's text. */
  text: number;
  /** A bit for each word seen, packed. */
  words?: string;
  /** The first URL, for as long as the others differ from it in one parameter only. Such URLs combine nothing. */
  first?: string;
}

export interface TrapsState {
  /** Format 1 calls `stale` by the name `barren`. */
  watches: Record<string, FamilyRecord & { barren?: number }>;
  found: Record<string, Trap>;
  /** The earliest place in the path at which each filter of a fetched page came, by `filterKey`. */
  places?: [key: number, place: number][];
}

/** What a page's links added to the crawl. */
interface Revealed {
  /** A new page outside its own family. */
  hasRevealedOthers: boolean;
  /** No new URL at all. */
  isDeadEnd: boolean;
}

const filterKey = ({ pattern }: Family, filter: string): number => hash32(`${pattern} ${filter}`) | 0;

/** Link targets vary from page to page without saying anything. Images do say something. */
const proseOf = (blocks: string[]): string =>
  blocks
    .join(" ")
    .slice(0, 50_000)
    .replace(/(?<!!\[[^\]]{0,200})\]\([^)\s]*\)/g, " ");

function textOf({ facts, blocks, resources, blockKeys }: FetchedPage): number {
  const images = resources
    .slice(0, 12)
    .map((resource) => (resource.kind === "image" ? resource.url.slice(resource.url.lastIndexOf("/")) : ""));
  return (
    hash32(
      `${facts.title} ${facts.textHash ? wordingOf(facts.textHash) : blocks ? proseOf(blocks) : blockKeys} ${images}`,
    ) | 0
  );
}

const NOTHING_HERE = /\bno (more )?(results|posts|products|items|articles|entries)\b|\bnothing (was )?found\b/i;

/** A numbered page so short that it may only say that the list has run out. */
const mayBePastTheEnd = ({ kind, pattern }: Family, wordCount: number): boolean =>
  kind === "endless-pages" && wordCount < 60 && /(page|paged|offset|start)[-/=]?\*\/?$/i.test(pattern);

/** Past the end of a list, "Page 57: no results" says the same as "Page 58: no results". */
function listTextOf(family: Family, page: FetchedPage): number {
  const prose = page.blocks && mayBePastTheEnd(family, page.facts.wordCount) ? proseOf(page.blocks) : "";
  return NOTHING_HERE.test(prose) ? hash32(prose.replace(/\d+/g, "")) | 0 : textOf(page);
}

/** Small numbers that are not a run of days, as one word: a draw's results or a day's weather are new each time. */
function readingsOf(prose: string): string {
  const numbers = (prose.match(/(?<![\d:/-])\d\d?(?![\d:/-])/g) ?? []).map(Number);
  const apart = numbers.filter(
    (number, at) => ![numbers[at - 1], numbers[at + 1]].some((other) => Math.abs(number - other!) <= 1),
  );
  return apart.length > 4 ? `readings ${apart}` : "";
}

/** With its closing slash, if it has one. */
const lastSegment = (url: string): string => url.slice(url.lastIndexOf("/", url.length - 2) + 1);

/** A first link with a fragment skips to the page's own content. On the home page, it is one with the logo's link. */
const isSkipOrHome = ({ url, fragments }: Link, at: number): boolean =>
  (at === 0 && fragments !== undefined) || url.indexOf("/", 8) === url.length - 1;

/** Equal for pages that a catch-all route serves at different depths. */
export const layoutHashOf = (page: FetchedPage): number =>
  page.links
    .slice(0, 10)
    .filter((link, at) => !isSkipOrHome(link, at))
    .slice(0, 8)
    .reduce((sum, link) => Math.imul(sum, 31) + hash32(lastSegment(link.url.slice(-64))), textOf(page)) | 0;

/** Watches families of look-alike URLs, and closes one whose pages have stopped bringing words or links. */
export class Traps {
  private readonly families: Map<string, FamilyRecord>;
  private readonly found: Map<string, Trap>;
  private readonly places: Map<number, number>;
  private vocabularies: number;
  private isChanged = false;

  constructor(state: TrapsState | null) {
    this.families = new Map(
      Object.entries(state?.watches ?? {}).map(([pattern, { barren, ...record }]) => [
        pattern,
        { ...record, stale: barren ?? record.stale },
      ]),
    );
    this.found = new Map(Object.entries(state?.found ?? {}));
    this.places = new Map(state?.places);
    this.vocabularies = [...this.families.values()].filter((record) => record.words).length;
  }

  takeChange(): TrapsState | null {
    if (!this.isChanged) return null;
    this.isChanged = false;
    return {
      watches: Object.fromEntries(this.families),
      found: Object.fromEntries(this.found),
      places: [...this.places],
    };
  }

  get list(): Trap[] {
    return [...this.found.values()].sort((a, b) => b.urls - a.urls).slice(0, 50);
  }

  /** Counts a URL that was left out, and returns the sentence for it. */
  record({ kind, pattern }: Family): string {
    const trap = this.found.get(pattern) ?? { kind, pattern: pattern.slice(0, 300), urls: 0 };
    trap.urls++;
    if (this.found.size < FAMILIES) this.found.set(pattern, trap);
    this.isChanged = true;
    return `It is part of a ${kind.replace("-", " ")} trap: ${trap.pattern}`;
  }

  /** The URLs of a suspect family wait until the rest of the site has been crawled. */
  statusOf(family: Family): "open" | "suspect" | "closed" {
    if (family.filters && !this.recombines(family)) return "open";
    const stale = this.families.get(family.pattern)?.stale ?? 0;
    const toClose = STALE_PAGES_TO_CLOSE[family.kind]!;
    return stale >= toClose ? "closed" : stale >= toClose / 4 ? "suspect" : "open";
  }

  /** Whether a page's text is needed to judge its family. A 304 would not give it. */
  needsText(family: Family | null, wordCount: number): boolean {
    if (!family || this.families.get(family.pattern)?.stale === -1) return false;
    return family.kind === "calendar" || family.kind === "facets" || mayBePastTheEnd(family, wordCount);
  }

  observe(family: Family, url: string, page: FetchedPage, { hasRevealedOthers, isDeadEnd }: Revealed): void {
    const text = listTextOf(family, page);
    const known = this.families.get(family.pattern);
    this.placeFilters(family);
    if (known && (known.stale === -1 || known.stale >= STALE_PAGES_TO_CLOSE[family.kind]!)) return;
    if (!known && this.families.size >= FAMILIES && !this.forgetOne()) return;
    const record = known ?? {
      stale: 0,
      text,
      first: family.kind === "facets" && !family.filters ? url.slice(0, 300) : undefined,
    };
    this.families.set(family.pattern, record);
    this.isChanged = true;
    if (!known || (family.filters && !this.recombines(family))) return;
    if (family.kind === "session-id") record.stale = text === record.text ? record.stale + 1 : -1;
    else {
      if (record.first && combinesParameters(record.first, url)) record.first = undefined;
      const isNew =
        family.kind === "endless-pages" || record.first
          ? text !== record.text
          : this.learnWords(record, family, url, page);
      // A trap makes URLs. The leaves of a finite tree, such as its empty categories, make none.
      const isLeaf = isDeadEnd && family.kind !== "calendar" && !family.filters;
      if (record.stale >= 0) record.stale = isNew || hasRevealedOthers ? 0 : record.stale + Number(!isLeaf);
    }
    record.text = text;
    if (record.words && (record.stale === -1 || this.statusOf(family) === "closed")) {
      record.words = undefined;
      this.vocabularies--;
    }
  }

  private placeFilters(family: Family): void {
    for (const [place, filter] of family.filters?.entries() ?? []) {
      const key = filterKey(family, filter);
      const earliest = this.places.get(key);
      if (earliest === undefined ? this.places.size >= FILTERS : earliest <= place) continue;
      this.places.set(key, place);
      this.isChanged = true;
    }
  }

  /**
   * Whether a URL only puts known filters together anew: one stands later than it has elsewhere, as no level of a tree
   * does. A segment that no fetched page had may be a product's name.
   */
  private recombines(family: Family): boolean {
    const earliest = family.filters!.map((filter) => this.places.get(filterKey(family, filter)));
    return !earliest.includes(undefined) && earliest.some((first, place) => first! < place);
  }

  /** Makes room by dropping the oldest family that has nothing against it. */
  private forgetOne(): boolean {
    for (const [pattern, { stale, words }] of this.families)
      if (stale <= 0 && !words) return this.families.delete(pattern);
    return false;
  }

  private learnWords(record: FamilyRecord, family: Family, url: string, page: FetchedPage): boolean {
    if (!record.words && this.vocabularies >= VOCABULARIES) return true;
    if (!record.words) this.vocabularies++;
    const bits = record.words ? new Uint8Array(unpack(record.words)) : new Uint8Array(WORD_BITS / 8);
    const prose = `${page.facts.title} ${proseOf(page.blocks!)}`;
    // Dates and counts are not words.
    const inUrl = new Set(url.match(/\d+/g));
    const isNoise = (number: string): boolean =>
      family.kind === "calendar"
        ? /^(\d\d?|\d{4})$/.test(number) || (number.length > 5 && inUrl.has(number))
        : !inUrl.has(number);
    let isNew = false;
    const words: string[] = prose.match(/\d+|\p{L}+/gu) ?? [];
    if (family.kind === "calendar") words.push(readingsOf(prose));
    for (const word of words) {
      if (/^\d/.test(word) && isNoise(word)) continue;
      const bit = hash32(word) % WORD_BITS;
      isNew ||= !(bits[bit >> 3]! & (1 << (bit & 7)));
      bits[bit >> 3]! |= 1 << (bit & 7);
    }
    record.words = pack(bits);
    // A vocabulary this large is no calendar's, and would soon hide new words.
    if (bits.filter(Boolean).length > bits.length * 0.95) record.stale = -1;
    return isNew;
  }
}
