import { hash32 } from "../../model/hash";
import type { PageRead } from "../../model/page";
import type { Trap } from "../../model/site";
import { wordingOf } from "../../model/text-hash";
import { pack, unpack } from "../../store/packing";
import type { FetchedPage } from "../fetch/outcome";
import type { Family } from "./trap-shapes";

/** How many pages in a row must bring nothing new before their family is closed. */
const PATIENCE: Partial<Record<Trap["kind"], number>> = {
  calendar: 18,
  facets: 50,
  "endless-pages": 8,
  "session-id": 2,
};
const FAMILIES = 2000;
const VOCABULARIES = 100;
const WORD_BITS = 8192;
const FILTERS = 5000;

interface Watch {
  /** Pages in a row that brought nothing new; -1 once the family has shown itself to be real. */
  barren: number;
  /** The last page's text. */
  text: number;
  /** A bit for each word seen, packed. */
  words?: string;
}

export interface TrapsState {
  watches: Record<string, Watch>;
  found: Record<string, Trap>;
  /** The earliest place in the path at which each filter of a fetched page came, by `filterKey`. */
  places?: [key: number, place: number][];
}

const filterKey = ({ pattern }: Family, filter: string): number => hash32(`${pattern} ${filter}`) | 0;

/** Link targets vary from page to page without saying anything. Images do say something. */
const proseOf = (read: PageRead): string =>
  read.content.blocks
    .join(" ")
    .slice(0, 50_000)
    .replace(/(?<!!\[[^\]]{0,200})\]\([^)\s]*\)/g, " ");

function textOf({ facts, read, resources, blockKeys }: FetchedPage): number {
  const images = resources
    .slice(0, 12)
    .map((resource) => (resource.kind === "image" ? resource.url.slice(resource.url.lastIndexOf("/")) : ""));
  return (
    hash32(
      `${facts.title} ${facts.textHash ? wordingOf(facts.textHash) : read ? proseOf(read) : blockKeys} ${images}`,
    ) | 0
  );
}

const NOTHING_HERE = /\bno (more )?(results|posts|products|items|articles|entries)\b|\bnothing (was )?found\b/i;

/** A numbered page so short that it may only say that the list has run out. */
const mayBePastTheEnd = ({ kind, pattern }: Family, wordCount: number): boolean =>
  kind === "endless-pages" && wordCount < 60 && /(page|paged|offset|start)[-/=]?\*\/?$/i.test(pattern);

/** Past the end of a list, "Page 57: no results" says the same as "Page 58: no results". */
function listTextOf(family: Family, page: FetchedPage): number {
  const prose = page.read && mayBePastTheEnd(family, page.facts.wordCount) ? proseOf(page.read) : "";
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

/** Equal for pages that a catch-all route serves at different depths. */
export const lookOf = (page: FetchedPage): number =>
  page.links
    .slice(0, 8)
    .reduce((sum, link) => Math.imul(sum, 31) + hash32(lastSegment(link.url.slice(-64))), textOf(page)) | 0;

/** Watches families of look-alike URLs, and closes one whose pages have stopped bringing words or links. */
export class Traps {
  private readonly watches: Map<string, Watch>;
  private readonly found: Map<string, Trap>;
  private readonly places: Map<number, number>;
  private vocabularies: number;
  private isChanged = false;

  constructor(state: TrapsState | null) {
    this.watches = new Map(Object.entries(state?.watches ?? {}));
    this.found = new Map(Object.entries(state?.found ?? {}));
    this.places = new Map(state?.places);
    this.vocabularies = [...this.watches.values()].filter((watch) => watch.words).length;
  }

  takeChange(): TrapsState | null {
    if (!this.isChanged) return null;
    this.isChanged = false;
    return {
      watches: Object.fromEntries(this.watches),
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

  /** A suspect waits until the rest of the site has been crawled. */
  standing(family: Family): "open" | "suspect" | "closed" {
    if (family.filters && !this.recombines(family)) return "open";
    const barren = this.watches.get(family.pattern)?.barren ?? 0;
    const patience = PATIENCE[family.kind]!;
    return barren >= patience ? "closed" : barren >= patience / 4 ? "suspect" : "open";
  }

  /** Whether a page must be read to be judged, which a 304 does not allow. */
  needsWords(family: Family | null, wordCount: number): boolean {
    if (!family || this.watches.get(family.pattern)?.barren === -1) return false;
    return family.kind === "calendar" || family.kind === "facets" || mayBePastTheEnd(family, wordCount);
  }

  observe(family: Family, url: string, page: FetchedPage, hasRevealedOthers: boolean): void {
    const text = listTextOf(family, page);
    const known = this.watches.get(family.pattern);
    this.placeFilters(family);
    if (known && (known.barren === -1 || known.barren >= PATIENCE[family.kind]!)) return;
    if (!known && this.watches.size >= FAMILIES && !this.forgetOne()) return;
    const watch = known ?? { barren: 0, text };
    this.watches.set(family.pattern, watch);
    this.isChanged = true;
    if (!known || (family.filters && !this.recombines(family))) return;
    if (family.kind === "session-id") watch.barren = text === watch.text ? watch.barren + 1 : -1;
    else {
      const isNew = family.kind === "endless-pages" ? text !== watch.text : this.learnWords(watch, family, url, page);
      if (watch.barren >= 0) watch.barren = isNew || hasRevealedOthers ? 0 : watch.barren + 1;
    }
    watch.text = text;
    if (watch.words && (watch.barren === -1 || this.standing(family) === "closed")) {
      watch.words = undefined;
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
    for (const [pattern, { barren, words }] of this.watches)
      if (barren <= 0 && !words) return this.watches.delete(pattern);
    return false;
  }

  private learnWords(watch: Watch, family: Family, url: string, page: FetchedPage): boolean {
    if (!watch.words && this.vocabularies >= VOCABULARIES) return true;
    if (!watch.words) this.vocabularies++;
    const bits = watch.words ? new Uint8Array(unpack(watch.words)) : new Uint8Array(WORD_BITS / 8);
    const prose = `${page.facts.title} ${proseOf(page.read!)}`;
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
    watch.words = pack(bits);
    // A vocabulary this large is no calendar's, and would soon hide new words.
    if (bits.filter(Boolean).length > bits.length * 0.95) watch.barren = -1;
    return isNew;
  }
}
