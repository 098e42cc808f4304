// What the model reads of a unit itself: its markup, its words, and the units that are like it.
import type { Columns } from "./columns";
import { IN } from "./outline";
import { around } from "./survey";
import { BYLINE, CAPTION, COMMENTS } from "./terms";
import { sumIn, sumsBefore } from "./units";

/** How many words of a unit's text are looked at. */
export const TEXT_TERMS = 10;

const ELEMENTS = "h1 h2 h3 h4 h5 h6 p pre table dl ul ol blockquote li td div figcaption".split(" ");
const ELEMENT = new Map(ELEMENTS.map((name, at) => [name, at]));

/** 3 for the end of a sentence, 2 for a colon, 1 for an ellipsis. */
function endingOf(text: string): number {
  let at = text.length - 1;
  while (at > 0 && (text.charCodeAt(at) <= 32 || "\"'”’»“)\u00a0\u2028".includes(text[at]!))) at--;
  const last = text[at] ?? " ";
  if (last === "…" || last === "]" || (last === "." && text[at - 1] === ".")) return 1;
  return ".!?。！？".includes(last) ? 3 : last === ":" ? 2 : 0;
}

export const MARKUP_COLUMNS: Columns = {
  width: 20,
  write(rows, startOf, { survey: { units, regionOf, furniture, core }, judged }) {
    for (const at of judged) {
      const { box, first, end, size, linkSize, strongSize, controlSize, lead } = units[at]!;
      const region = regionOf[at]!;
      let to = startOf(at);
      rows[to++] = size;
      rows[to++] = size / (end - first);
      rows[to++] = linkSize / size;
      rows[to++] = strongSize / size;
      rows[to++] = controlSize / size;
      rows[to++] = endingOf(lead.text);
      rows[to++] = ELEMENT.get(box.name) ?? ELEMENTS.length;
      rows[to++] = lead.runs[0]!.style;
      rows[to++] = Number(lead.runs[lead.runs.length - 1]!.link !== null) + 2 * Number(lead.runs[0]!.link !== null);
      rows[to++] = Number(box.attributes.class !== undefined);
      rows[to++] = Number((box.within & IN.main) !== 0);
      rows[to++] = Number((box.within & IN.article) !== 0);
      rows[to++] = furniture[at]!;
      rows[to++] = region.kinds & COMMENTS;
      rows[to++] = region.kinds & (CAPTION | BYLINE);
      rows[to++] = region.named;
      rows[to++] = region.namedSum;
      rows[to++] = region.namedLeast;
      rows[to++] = region.namedMost;
      rows[to++] = region.namedSum - core.namedSum;
    }
  },
};

/** The vocabulary's score for the unit's first words, and for those of its neighbours, its heading and its container. */
export const WORD_COLUMNS: Columns = {
  width: 7,
  write(rows, startOf, { survey: { units, regionOf, core }, words, judged }) {
    // By unit plus one, so that the first and the last have neighbours.
    const scores = new Float64Array(units.length + 2);
    for (const at of judged) scores[at + 1] = words.score(units[at]!.lead.text.trimStart(), TEXT_TERMS);
    const scoresBefore = sumsBefore(units, (_, at) => scores[at + 1]!);
    let heading = -1;
    let worstHeading = 0;
    for (const at of judged) {
      if (units[at]!.box.within & IN.heading) {
        heading = at;
        if (at > core.first) worstHeading = Math.min(worstHeading, scores[at + 1]!);
      }
      const outer = around(regionOf[at]!);
      let to = startOf(at);
      rows[to++] = scores[at]!;
      rows[to++] = scores[at + 1]!;
      rows[to++] = scores[at + 2]!;
      rows[to++] = scores[heading + 1]!;
      rows[to++] = worstHeading;
      rows[to++] = at - heading;
      rows[to++] = sumIn(scoresBefore, outer) / (outer.end - outer.first);
    }
  },
};

interface Tally {
  count: number;
  size: number;
  linkSize: number;
}

/** The units with the same text, those with the same path, and the cards of the same deck. */
export const LIKE_COLUMNS: Columns = {
  width: 14,
  write(rows, startOf, { survey: { units, regionOf, regions }, decks: { deckOf, largest, otherProse }, judged }) {
    const byPath = new Map<number, Tally>();
    const tallies = units.map(({ size, linkSize }, at) => {
      const { path } = regionOf[at]!;
      const tally = byPath.get(path) ?? { count: 0, size: 0, linkSize: 0 };
      if (tally.count++ === 0) byPath.set(path, tally);
      tally.size += size;
      tally.linkSize += linkSize;
      return tally;
    });
    const bulk = ({ size, linkSize }: Tally): number => size - 2 * linkSize;
    const bulkiest = tallies.reduce((best, tally) => (bulk(tally) > bulk(best) ? tally : best));
    const copies = new Map<number, number>();
    for (const at of judged) {
      const { high } = units[at]!.lead;
      const earlier = copies.get(high >>> 2) ?? 0;
      copies.set(high >>> 2, earlier + 1);
      rows[startOf(at)] = earlier;
    }
    for (const at of judged) {
      const likes = tallies[at]!;
      const deck = deckOf[at];
      let to = startOf(at) + 1;
      rows[to++] = copies.get(units[at]!.lead.high >>> 2)!;
      rows[to++] = likes.count;
      rows[to++] = likes.size / regions[0]!.size;
      rows[to++] = likes.size / likes.count;
      rows[to++] = likes.linkSize / likes.size;
      rows[to++] = Number(likes === bulkiest);
      rows[to++] = regionOf[at]!.cards;
      rows[to++] = deck ? deck.cards : 0;
      rows[to++] = deck ? deck.size / (otherProse + 100) : -1;
      rows[to++] = deck ? deck.size / (largest?.size ?? 1) : -1;
      rows[to++] = deck ? deck.size / deck.cards : 0;
      rows[to++] = deck ? deck.prices / deck.cards : -1;
      rows[to++] = largest ? at - largest.first : -10_000;
    }
  },
};
