import { keepShape } from "../shapes";
import type { Decks } from "./cards";
import { isArticle, isDiscussion, isProduct, type PageHints } from "./hints";
import { IN, type Outline } from "./outline";
import { around, proseOf, type Region, type Survey } from "./survey";
import { CLUTTER, eachTerm, KIND_COUNT, type Vocabulary } from "./terms";
import { SAMPLE, textFeatures } from "./text-features";
import type { Unit } from "./units";

/** A unit's row holds what the first forest reads, then what the second adds. Changing either means fitting again. */
export const OWN_FEATURES = 119;
export const FEATURES = OWN_FEATURES + 25;
export const TEXT_TERMS = 10;

const TITLE_TERMS = 12;
const LONGEST_DECLARED = 4000;

const KINDS = "h1 h2 h3 h4 h5 h6 p pre table dl ul ol blockquote li td div figcaption".split(" ");
const KIND = new Map(KINDS.map((name, at) => [name, at]));
const PLACES = [
  IN.nav | IN.dialog,
  IN.header,
  IN.footer,
  IN.aside,
  IN.main,
  IN.article,
  IN.form,
  IN.hidden,
  IN.heading,
  IN.item,
  IN.figure,
  IN.quote,
];

function pageFeatures({ units, regions, core }: Survey, { types, url }: PageHints): number[] {
  const page = regions[0]!;
  const share = (place: number): number =>
    units.reduce((sum, { box, size }) => sum + (box.within & place ? size : 0), 0) / page.size;
  const path = url.slice(url.indexOf("/", 8));
  return [
    page.prose,
    page.prose / page.size,
    core.prose / (page.prose + 1),
    core.nearProse / (page.prose + 1),
    share(IN.main),
    share(IN.article),
    Number(isArticle({ types })),
    Number(/product|collection|itemlist/i.test(types) || /\/(products?|collections?|shop|category)\b/.test(path)),
    Number(isDiscussion({ types, url })),
    Number(isProduct({ types })),
  ];
}

interface Tally {
  count: number;
  size: number;
  linkSize: number;
}

function tallyPaths({ units, regionOf }: Survey): Tally[] {
  const tallies = new Map<number, Tally>();
  return units.map((unit, at) => {
    const { path } = regionOf[at]!;
    const tally = tallies.get(path) ?? { count: 0, size: 0, linkSize: 0 };
    if (tally.count++ === 0) tallies.set(path, tally);
    tally.size += unit.size;
    tally.linkSize += unit.linkSize;
    return tally;
  });
}

const linked = (unit: Unit): number => unit.linkSize / unit.size;

/** Writes the units' rows in order. Each group of columns has a method, so that the compiler takes them one by one. */
class RowWriter {
  readonly rows: Float32Array;
  private readonly common: Float32Array;
  private readonly paths: Tally[];
  private readonly starts: string[];
  /** How many units start with each text, and for each unit how many of those came before it. */
  private readonly copies = new Map<string, number>();
  private readonly earlier: Uint32Array;
  /** By unit plus one, so that the first and the last have neighbours. */
  private readonly wordScores: Float64Array;
  private readonly corePath: number;
  private readonly headlineArticle: Region | null;
  /** The first real paragraph after the headline, and the region in which the text goes on. */
  private readonly opening: number;
  private readonly story: Region | null;
  private readonly headlineProse: number;
  private proseBefore = 0;
  private clutter = 0;
  private heading = -1;
  private worstHeading = 0;
  /** The words of the page's title, by their hashes. */
  private readonly titleTerms = new Set<number>();
  private titleHits = 0;
  private headingHits = 0;
  private lastOnTopic = -1000;
  private lastDeclared = -1000;
  private readonly declaredText: string;

  constructor(
    private readonly outline: Outline,
    private readonly survey: Survey,
    private readonly hints: PageHints,
    private readonly names: Vocabulary,
    words: Vocabulary,
    private readonly decks: Decks,
    priors: Float32Array,
  ) {
    const { units, regionOf, headline } = survey;
    this.rows = new Float32Array(units.length * FEATURES);
    this.common = Float32Array.from(pageFeatures(survey, hints));
    const paths = tallyPaths(survey);
    this.paths = paths;
    this.starts = new Array<string>(units.length).fill("");
    this.earlier = new Uint32Array(units.length);
    this.wordScores = new Float64Array(units.length + 2);
    units.forEach(({ lead }, at) => {
      if (priors[at] === 0) return;
      const start = lead.text.trim().slice(0, SAMPLE);
      const count = this.copies.get(start) ?? 0;
      this.starts[at] = start;
      this.copies.set(start, count + 1);
      this.earlier[at] = count;
      this.wordScores[at + 1] = words.score(start, TEXT_TERMS);
    });
    this.declaredText = hints.declaredText.slice(0, LONGEST_DECLARED);
    eachTerm(hints.title, TITLE_TERMS, (hash, start, end) => end - start > 3 && this.titleTerms.add(hash));
    const bulk = (at: number): number => paths[at]!.size - 2 * paths[at]!.linkSize;
    this.corePath = regionOf[units.reduce((best, _, at) => (bulk(at) > bulk(best) ? at : best), 0)]!.path;
    this.headlineArticle = headline < 0 ? null : regionOf[headline]!.article;
    this.opening = units.findIndex(
      (unit, at) => at > headline && proseOf(unit) > 90 && !regionOf[at]!.kinds && unit.box.name === "p",
    );
    let story = this.opening < 0 ? null : around(regionOf[this.opening]!);
    while (story?.wider && story.prose < 300) story = story.wider;
    this.story = story;
    this.headlineProse = units.slice(0, Math.max(headline, 0)).reduce((sum, unit) => sum + proseOf(unit), 0);
  }

  write(at: number): void {
    const unit = this.survey.units[at]!;
    const region = this.survey.regionOf[at]!;
    let to = at * FEATURES;
    textFeatures(this.rows, to, unit.lead.text.trim() || " ");
    to = this.shape(to + 6, unit);
    to = this.wording(to, at, unit, region);
    to = this.belonging(to, at, unit, region);
    to = this.position(to, at, region);
    to = this.neighbours(to, at);
    to = this.containers(to, at, region);
    to = this.listing(to, at, region);
    to = this.topic(to, at, unit);
    for (let column = 0; column < this.common.length; column++) this.rows[to++] = this.common[column]!;
    this.proseBefore += proseOf(unit);
  }

  private shape(from: number, unit: Unit): number {
    const { rows } = this;
    const { box, size, lead } = unit;
    let to = from;
    rows[to++] = size;
    rows[to++] = size / (unit.end - unit.first);
    rows[to++] = linked(unit);
    rows[to++] = unit.links;
    rows[to++] = unit.strongSize / size;
    rows[to++] = unit.controlSize / size;
    rows[to++] = KIND.get(box.name) ?? KINDS.length;
    rows[to++] = lead.runs[0]!.style;
    rows[to++] = Number(lead.runs[0]!.link?.startsWith("#") ?? false);
    rows[to++] = lead.images + (unit.first > 0 ? this.outline.blocks[unit.first - 1]!.images : 0);
    rows[to++] = Number(box.attributes.class !== undefined);
    for (let place = 0; place < PLACES.length; place++) rows[to++] = Number((box.within & PLACES[place]!) !== 0);
    return to;
  }

  private wording(from: number, at: number, { box, size, lead }: Unit, region: Region): number {
    const { rows, wordScores } = this;
    const { core } = this.survey;
    const start = this.starts[at]!;
    if (box.within & IN.heading) {
      this.heading = at;
      if (at > core.first) this.worstHeading = Math.min(this.worstHeading, wordScores[at + 1]!);
    }
    let to = from;
    rows[to++] = this.copies.get(start)!;
    rows[to++] = this.earlier[at]!;
    rows[to++] = Number(size > 20 && this.hints.description.startsWith(start.slice(0, 30)));
    rows[to++] = wordScores[at + 1]!;
    rows[to++] = wordScores[this.heading + 1]!;
    rows[to++] = this.worstHeading;
    rows[to++] = at - this.heading;
    rows[to++] = this.names.score(lead.inlineClass, 6);
    rows[to++] = region.named;
    rows[to++] = region.namedSum;
    rows[to++] = region.namedLeast;
    rows[to++] = region.namedMost;
    rows[to++] = region.namedSum - core.namedSum;
    for (let bit = 0; bit < KIND_COUNT; bit++) rows[to++] = (region.kinds >> bit) & 1;
    return to;
  }

  private belonging(from: number, at: number, { box, size, lead }: Unit, region: Region): number {
    const { rows, headlineArticle, opening, story } = this;
    const { core, headline, regionOf } = this.survey;
    let to = from;
    rows[to++] = Number(lead.runs[lead.runs.length - 1]!.link !== null) + 2 * Number(lead.runs[0]!.link !== null);
    rows[to++] = headline < 0 || at < headline ? -1 : this.clutter;
    rows[to++] = region.withCore!.nearProse / (core.nearProse + 1);
    rows[to++] = Number(region.path === this.corePath);
    if (at > headline && (region.kinds & CLUTTER || box.within & (IN.footer | IN.form))) this.clutter += size;
    rows[to++] = Number(region.isTeaser);
    rows[to++] = headlineArticle ? (region.article === headlineArticle ? 2 : -1) : Number(region.article !== null);
    rows[to++] = opening < 0 ? -1 : Number(region.path === regionOf[opening]!.path);
    rows[to++] = story ? (at < story.first ? -1 : Math.max(0, at - story.end + 1)) : -2;
    rows[to++] = region.cards;
    return to;
  }

  private position(from: number, at: number, region: Region): number {
    const { rows, proseBefore } = this;
    const { core, headline, units, regions } = this.survey;
    const page = regions[0]!;
    let to = from;
    rows[to++] = region.depth - core.depth;
    rows[to++] = at / units.length;
    rows[to++] = proseBefore / (page.prose + 1);
    rows[to++] = headline < 0 ? 10_000 : at - headline;
    rows[to++] = proseBefore - this.headlineProse;
    rows[to++] = region.withHeadline!.size / page.size;
    rows[to++] = region.withHeadline!.prose / (page.prose + 1);
    rows[to++] = at < core.first ? at - core.first : Math.max(0, at - core.end + 1);
    rows[to++] = region.withCore!.size / core.size;
    rows[to++] = region.depth - region.withCore!.depth;
    rows[to++] = core.withHeadline!.depth - region.withCore!.depth;
    return to;
  }

  private neighbours(from: number, at: number): number {
    const { rows } = this;
    const { units, regions } = this.survey;
    const likes = this.paths[at]!;
    const before = at > 0 ? units[at - 1]! : null;
    const after = at + 1 < units.length ? units[at + 1]! : null;
    let to = from;
    rows[to++] = likes.count;
    rows[to++] = likes.size / regions[0]!.size;
    rows[to++] = likes.size / likes.count;
    rows[to++] = likes.linkSize / likes.size;
    rows[to++] = before ? before.size : 0;
    rows[to++] = after ? after.size : 0;
    rows[to++] = before ? linked(before) : 1;
    rows[to++] = after ? linked(after) : 1;
    rows[to++] = this.wordScores[at]!;
    rows[to++] = this.wordScores[at + 2]!;
    return to;
  }

  private listing(from: number, at: number, { card }: Region): number {
    const { rows } = this;
    const { deckOf, largest, otherProse } = this.decks;
    const deck = deckOf[at];
    let to = from;
    rows[to++] = deck ? deck.cards : 0;
    rows[to++] = deck ? deck.size / (otherProse + 100) : -1;
    rows[to++] = deck ? deck.size / (largest?.size ?? 1) : -1;
    rows[to++] = deck ? deck.size / deck.cards : 0;
    rows[to++] = deck ? deck.prices / deck.cards : -1;
    rows[to++] = card ? card.headings : -1;
    rows[to++] = (largest?.size ?? 0) / (otherProse + 100);
    rows[to++] = largest ? at - largest.first : -10_000;
    rows[to++] = otherProse;
    return to;
  }

  private readonly countTitleHit = (hash: number): void => {
    if (this.titleTerms.has(hash)) this.titleHits++;
  };

  /** Whether the unit is in the page's JSON-LD, how many of the title's words it has, and how far back such units were. */
  private topic(from: number, at: number, { box, size }: Unit): number {
    const { rows } = this;
    this.titleHits = 0;
    if (!(box.within & (IN.nav | IN.footer))) eachTerm(this.starts[at]!, TITLE_TERMS, this.countTitleHit);
    if (box.within & IN.heading) this.headingHits = this.titleHits;
    if (this.titleHits > 1) this.lastOnTopic = at;
    let to = from;
    const isDeclared = size > 25 && this.declaredText.includes(this.starts[at]!.slice(0, 24));
    rows[to++] = this.declaredText.length < 50 ? -1 : Number(isDeclared);
    if (isDeclared) this.lastDeclared = at;
    rows[to++] = at - this.lastDeclared;
    rows[to++] = this.titleHits;
    rows[to++] = this.headingHits;
    rows[to++] = at - this.lastOnTopic;
    return to;
  }

  private containers(from: number, at: number, region: Region): number {
    const { rows } = this;
    let to = from;
    for (let level = 0, outer = around(region); level < 3; level++, outer = outer.wider ?? outer) {
      rows[to++] = outer.prose / (this.survey.regions[0]!.prose + 1);
      rows[to++] = outer.linkSize / outer.size;
      rows[to++] = outer.size / (outer.end - outer.first);
      rows[to++] = outer.end - outer.first;
      rows[to++] = level === 0 ? (at - outer.first) / (outer.end - outer.first) : outer.twins;
    }
    return to;
  }
}

/** One row for each unit, with the first forest's part filled in. The row of a unit whose prior chance is 0 stays empty. */
export function ownFeatures(
  outline: Outline,
  survey: Survey,
  hints: PageHints,
  names: Vocabulary,
  words: Vocabulary,
  decks: Decks,
  priors: Float32Array,
): Float32Array {
  const writer = keepShape(new RowWriter(outline, survey, hints, names, words, decks, priors));
  for (let at = 0; at < survey.units.length; at++) if (priors[at]! > 0) writer.write(at);
  return writer.rows;
}
