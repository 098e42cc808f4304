import { isArticle, isDiscussion, type PageHints } from "./hints";
import type { Judgement } from "./model";
import { IN, type Outline } from "./outline";
import { around, proseOf, type Survey } from "./survey";
import { CLUTTER, COMMENTS, NAVIGATION } from "./terms";
import type { Unit } from "./units";

const FRAME = IN.nav | IN.footer | IN.dialog;
const SURE = 0.6;
const LONG_TEXT = 150;

/** One menu taken by mistake outweighs a short article, so beside sure prose a list of links must be sure too. */
function doubtMenus({ survey: { units, regionOf }, chances }: Judgement): void {
  const sure = units.reduce((sum, unit, at) => sum + (chances[at]! > SURE ? proseOf(unit) : 0), 0);
  units.forEach(({ box, size, linkSize, links }, at) => {
    const isMenu = box.within & FRAME || regionOf[at]!.kinds & NAVIGATION || (sure > 2 * LONG_TEXT && links > 5);
    if (isMenu && linkSize > 0.8 * size && chances[at]! < SURE) chances[at] = 0;
  });
}

/** The chance that a unit needs. The less sure the model is of the page, the more an omission costs beside an extra. */
function thresholdOf({ survey: { units }, chances }: Judgement): number {
  let expected = 0;
  let hit = 0;
  let taken = 0;
  units.forEach(({ size }, at) => {
    expected += size * chances[at]!;
    if (chances[at]! < 0.35) return;
    hit += size * chances[at]!;
    taken += size;
  });
  const fit = (2 * hit) / (taken + expected);
  return Math.max(0.2, 0.7 * fit ** 2);
}

/** Code, a quotation, or a table or definition list that is not a menu. */
const isStructure = ({ box, size, linkSize }: Unit): boolean =>
  (box.within & (IN.pre | IN.quote)) !== 0 || ((box.name === "table" || box.name === "dl") && linkSize < size / 2);

/** Keeps what stands among kept text in the same flow, unless it is marked as clutter or is a pointer elsewhere. */
function fillGaps({ survey: { units, regionOf }, chances }: Judgement, kept: Uint8Array): void {
  const keptBefore = new Float64Array(units.length + 1);
  const droppedBefore = new Float64Array(units.length + 1);
  units.forEach((unit, at) => {
    const isDropped = !kept[at] && !isStructure(unit) && !(unit.box.within & IN.figure);
    keptBefore[at + 1] = keptBefore[at]! + unit.size * kept[at]!;
    droppedBefore[at + 1] = droppedBefore[at]! + (isDropped ? unit.size : 0);
  });
  const sum = (before: Float64Array, { first, end }: { first: number; end: number }): number =>
    before[end]! - before[first]!;
  // A missing line hurts most in technical text.
  const least = units.some(({ box }, at) => kept[at] && box.within & IN.pre) ? 0.02 : 0.15;
  for (let at = units.length - 1; at >= 0; at--) {
    const unit = units[at]!;
    const { box, size, linkSize, controlSize } = unit;
    const region = regionOf[at]!;
    if (kept[at] || region.kinds & CLUTTER || box.within & (FRAME | IN.aside) || controlSize === size) continue;
    let flow = around(region);
    while (flow.wider && flow.size < 1000 && sum(keptBefore, flow) < LONG_TEXT) flow = flow.wider;
    const othersDropped = sum(droppedBefore, flow) - sum(droppedBefore, { first: at, end: at + 1 });
    if (sum(keptBefore, flow) <= 4 * othersDropped) continue;
    const isInside = keptBefore[at]! > keptBefore[flow.first]! && keptBefore[units.length]! > keptBefore[at + 1]!;
    const heads = box.within & IN.heading && box.name !== "h1" && kept[at + 1] && at + 1 < flow.end;
    const isText = !region.kinds && !(box.within & IN.figure) && ((isInside && linkSize < size / 2) || heads);
    const namesTable = box.name === "figcaption" && units[at - 1]?.box.name === "table";
    if (isStructure(unit) || namesTable || (isText && chances[at]! > least)) kept[at] = 1;
  }
}

/** A caption or a list that follows kept text in its own container is the author's too, and a heading is not left bare. */
function keepSequels({ units, regionOf }: Survey, kept: Uint8Array): void {
  for (let at = 1; at < units.length; at++) {
    if (kept[at] || !kept[at - 1] || regionOf[at]!.kinds & CLUTTER) continue;
    const [before, { box }] = [units[at - 1]!.box, units[at]!];
    if (box.within & (FRAME | IN.aside)) continue;
    const isHeaded = /^h[2-6]$/.test(before.name) && /^[uo]l$/.test(box.name) && box.parent === before.parent;
    const isCaption = box.name === "figcaption" && box.parent?.parent === before.parent && kept[at + 1];
    if (isHeaded || isCaption) kept[at] = 1;
  }
}

/** A table of contents that comes after the text is the one from the margin. */
export function dropTrailingContents({ units }: Survey, kept: Uint8Array): void {
  const at = kept.lastIndexOf(1);
  const last = units[at];
  if (!last || last.linkSize < last.size || !/^[uo]l$/.test(last.box.name)) return;
  if (last.lead.runs.some(({ link }) => link?.startsWith("#"))) kept[at] = 0;
}

/** Cards of one pattern are kept alike: the last one's price does not go while the others' stay. */
function evenCards({ units, regionOf }: Survey, kept: Uint8Array): void {
  const tallies = new Map<number, { all: number; kept: number }>();
  const tallyOf = units.map((_, at) => {
    const { path, cards } = regionOf[at]!;
    if (cards < 3) return null;
    const tally = tallies.get(path) ?? { all: 0, kept: 0 };
    if (tally.all++ === 0) tallies.set(path, tally);
    tally.kept += kept[at]!;
    return tally;
  });
  tallyOf.forEach((tally, at) => {
    const isPatterned = units[at]!.box.attributes.class !== undefined || regionOf[at]!.twins > 2;
    if (tally && isPatterned && tally.kept > 0.7 * tally.all) kept[at] = 1;
  });
}

/** Responsive pages and carousels hold their text twice. */
function dropCopies({ blocks }: Outline, { units }: Survey, kept: Uint8Array): void {
  const seen = new Set<string>();
  const copies: number[] = [];
  let all = 0;
  let copied = 0;
  const textOf = ({ first, end }: Unit): string =>
    blocks
      .slice(first, end)
      .map(({ text }) => text)
      .join();
  const sizes = new Map<number, number>();
  for (const { size } of units) if (size >= LONG_TEXT) sizes.set(size, (sizes.get(size) ?? 0) + 1);
  units.forEach((unit, at) => {
    all += unit.size * kept[at]!;
    if (!kept[at] || (sizes.get(unit.size) ?? 0) < 2 || unit.box.within & IN.pre) return;
    if (seen.size < seen.add(textOf(unit)).size) return;
    copies.push(at);
    copied += unit.size;
  });
  // A manual may repeat a note on purpose, but not a quarter of its text.
  if (copied > all / 4) for (const at of copies) kept[at] = 0;
}

/** Readers' comments are content only where the page is a discussion, or has nothing else. */
function dropComments({ units, regionOf }: Survey, hints: PageHints, kept: Uint8Array): void {
  if (isDiscussion(hints)) return;
  const isComment = (at: number): boolean => (regionOf[at]!.kinds & COMMENTS) !== 0;
  const own = units.reduce((sum, unit, at) => sum + (kept[at] && !isComment(at) ? proseOf(unit) : 0), 0);
  if (own > LONG_TEXT) for (let at = 0; at < units.length; at++) if (isComment(at)) kept[at] = 0;
}

/** The headline and a sentence under it lead the content. The headline of a declared article is its title, which is stored beside it. */
function settleHeadline({ units, headline }: Survey, hints: PageHints, kept: Uint8Array): void {
  const unit = units[headline];
  if (!unit || unit.linkSize === unit.size) return;
  const isTitle = isArticle(hints) && hints.title.includes(unit.lead.text.trim());
  if (isTitle) return;
  kept[headline] = 1;
  const next = units[headline + 1];
  const isIntroduction = next?.box.name === "p" && next.box.parent === unit.box.parent && next.linkSize === 0;
  if (isIntroduction && /[.!?。]$/.test(next.lead.text.trimEnd())) kept[headline + 1] = 1;
}

/** Turns the model's chances into a 1 for each unit that is kept. */
export function mainUnits(outline: Outline, hints: PageHints, judgement: Judgement): Uint8Array {
  const { survey, chances } = judgement;
  doubtMenus(judgement);
  const threshold = thresholdOf(judgement);
  const kept = new Uint8Array(chances.length).map((_, at) => Number(chances[at]! >= threshold));
  fillGaps(judgement, kept);
  keepSequels(survey, kept);
  evenCards(survey, kept);
  dropCopies(outline, survey, kept);
  dropComments(survey, hints, kept);
  settleHeadline(survey, hints, kept);
  return kept;
}
