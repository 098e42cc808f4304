import { hasPrice } from "./cards";
import { isFurniture } from "./furniture";
import { isArticle, isDiscussion, isProduct, type PageHints } from "./hints";
import { closeHoles } from "./holes";
import { keepItemTitles, keepListings } from "./listing";
import type { Judgement } from "./model";
import { IN, type Outline } from "./outline";
import { dropOtherProducts, weighProductParts } from "./product";
import { smallestRegion } from "./region";
import { around, holds, proseOf, type Region, type Survey } from "./survey";
import { CLUTTER, COMMENTS } from "./terms";
import { isHeading, isLinks, sizesBefore, sumIn, type Unit } from "./units";

const FRAME = IN.nav | IN.footer | IN.dialog;
const LEAST_THRESHOLD = 0.15;
const SURE = 0.6;
const VERY_SURE = 0.85;
/** A container with this share of what was kept is the article's body. */
const BODY_SHARE = 0.8;
/** Content with this share of prose is a text, and not a grid or an index. */
const PROSE_SHARE = 0.4;
const PARAGRAPH = 60;
const LONG_TEXT = 150;
const SIGNATURE = /(?<!(?:has|with)-)signature/i;
const LONGEST_SIGNATURE = 600;
const SHORTEST_COPY = 25;
/** An author may say this share of a text twice on purpose. */
const MOST_REPEATED = 0.1;

/** One menu taken by mistake outweighs a short article, so beside sure prose a list of links must be very sure. */
function doubtMenus({ survey: { units }, chances }: Judgement): void {
  const sure = units.reduce((sum, unit, at) => sum + (chances[at]! > SURE ? proseOf(unit) : 0), 0);
  if (sure <= 2 * LONG_TEXT) return;
  units.forEach(({ size, linkSize, links }, at) => {
    if (links > 5 && linkSize > 0.8 * size && chances[at]! < VERY_SURE) chances[at] = 0;
  });
}

/** The chance that a unit needs. The less sure the model is of the page, the more an omission costs beside an extra. */
function thresholdOf({ survey: { units }, chances }: Judgement, hints: PageHints): number {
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
  const threshold = Math.max(LEAST_THRESHOLD, 0.85 * fit ** 3);
  // An article's holes are closed later. Those in an index or a grid may not be, so even odds are enough there.
  return isArticle(hints) ? threshold : Math.min(threshold, 0.5);
}

/** Marked furniture goes where it is outside a `main` that has most of what was kept. */
function dropStrays(survey: Survey, kept: Uint8Array): void {
  const { units } = survey;
  const isInMain = ({ box }: Unit): boolean => (box.within & IN.main) !== 0;
  const lead = units.reduce((sum, unit, at) => sum + kept[at]! * (isInMain(unit) ? unit.size : -unit.size), 0);
  if (lead <= 0) return;
  units.forEach((unit, at) => {
    if (kept[at] && !isInMain(unit) && isFurniture(survey, at)) kept[at] = 0;
  });
}

/** What follows an article's body is mostly the site's, so it must be very sure, or be marked up as the body's text is. */
function dropAfterBody({ survey, chances }: Judgement, kept: Uint8Array): void {
  const { units, regionOf } = survey;
  const body = smallestRegion(survey, kept, -1, -1);
  const keptBefore = sizesBefore(units, kept);
  if (sumIn(keptBefore, body) <= BODY_SHARE * keptBefore[units.length]!) return;
  const paths = new Set<number>();
  for (let at = body.first; at < body.end; at++) if (kept[at]) paths.add(regionOf[at]!.path);
  for (let at = body.end; at < units.length; at++)
    if (chances[at]! < VERY_SURE && !paths.has(regionOf[at]!.path)) kept[at] = 0;
}

/** Dates, credits and labels come before an article's first paragraph. The author's own lines there are sentences. */
function dropBeforeText({ survey: { units }, chances }: Judgement, kept: Uint8Array): void {
  const prose = units.reduce((sum, unit, at) => sum + proseOf(unit) * kept[at]!, 0);
  if (prose <= PROSE_SHARE * sizesBefore(units, kept)[units.length]!) return;
  const opening = units.findIndex((unit, at) => kept[at] && proseOf(unit) > PARAGRAPH);
  for (let at = 0; at < opening; at++) {
    const { box, first, end, lead } = units[at]!;
    if (!kept[at] || chances[at]! >= VERY_SURE || end - first > 2 || box.within & (IN.heading | IN.pre)) continue;
    if (!/[.!?:。]["'”’»)]?$/.test(lead.text.trimEnd())) kept[at] = 0;
  }
}

/** A heading that ends the content, over links or furniture that were left out, is theirs, as "More stories" is. */
function dropLastHeading(survey: Survey, kept: Uint8Array): void {
  const { units, regionOf, headline } = survey;
  const at = kept.lastIndexOf(1);
  const [unit, next] = [units[at], units[at + 1]];
  if (!unit || !next || at <= Math.max(headline, 0) || !isHeading(unit) || isLinks(unit) || regionOf[at]!.card) return;
  const isOver = holds(around(regionOf[at]!), at + 1);
  if (isOver && (isLinks(next) || regionOf[at + 1]!.card || isFurniture(survey, at + 1))) kept[at] = 0;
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

/** Responsive pages and carousels hold their text twice. An author repeats a note or a table under other headings, and that stays. */
function dropCopies({ blocks }: Outline, { units, regionOf }: Survey, kept: Uint8Array): void {
  const firstWith = new Map<number, number>();
  const copies: number[] = [];
  let all = 0;
  let copied = 0;
  let heading = 0;
  const headingOf = new Int32Array(units.length);
  units.forEach((unit, at) => {
    if (unit.box.within & IN.heading) heading = unit.lead.high;
    headingOf[at] = heading;
    all += unit.size * kept[at]!;
    if (!kept[at] || unit.size < SHORTEST_COPY || unit.box.within & IN.pre) return;
    // Two items of a listing may cost the same.
    if (regionOf[at]!.card && hasPrice(unit.lead)) return;
    let hash = unit.size;
    for (let index = unit.first; index < unit.end; index++) hash = (Math.imul(hash, 31) + blocks[index]!.high) | 0;
    const original = firstWith.get(hash);
    if (original === undefined) firstWith.set(hash, at);
    else if (
      headingOf[original] === heading ||
      regionOf[original]!.path !== regionOf[at]!.path ||
      unit.box.within & IN.quote
    ) {
      copies.push(at);
      copied += unit.size;
    }
  });
  if (copied > MOST_REPEATED * all) for (const at of copies) kept[at] = 0;
}

/** A card often has its title twice: over its picture and under it, or for two widths of screen. */
function dropCopiesInCards({ units, regionOf }: Survey, kept: Uint8Array): void {
  const cardWith = new Map<number, Region>();
  units.forEach(({ first, end, lead, linkSize }, at) => {
    const { card } = regionOf[at]!;
    if (!kept[at] || !card || end - first > 1 || linkSize === 0) return;
    if (cardWith.get(lead.high) === card) kept[at] = 0;
    cardWith.set(lead.high, card);
  });
}

/** Readers' comments are content only where the page is a discussion, or has nothing else. */
function dropComments({ units, regionOf }: Survey, hints: PageHints, kept: Uint8Array): void {
  if (isDiscussion(hints)) return;
  const isComment = (at: number): boolean => (regionOf[at]!.kinds & COMMENTS) !== 0;
  const own = units.reduce((sum, unit, at) => sum + (kept[at] && !isComment(at) ? proseOf(unit) : 0), 0);
  if (own > LONG_TEXT) for (let at = 0; at < units.length; at++) if (isComment(at)) kept[at] = 0;
}

/** What a forum puts under each of a member's posts is no part of the discussion. */
function dropSignatures({ regions }: Survey, kept: Uint8Array): void {
  for (const { box, first, end, cards, size } of regions) {
    if (cards > 1 && size < LONGEST_SIGNATURE && SIGNATURE.test(box.attributes.class ?? "")) kept.fill(0, first, end);
  }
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
  if (isProduct(hints)) weighProductParts(judgement);
  const threshold = thresholdOf(judgement, hints);
  const kept = new Uint8Array(chances.length).map((_, at) => Number(chances[at]! >= threshold));
  dropStrays(survey, kept);
  if (isArticle(hints)) dropAfterBody(judgement, kept);
  closeHoles(survey, kept);
  if (!isDiscussion(hints)) keepListings(judgement, hints, kept);
  keepSequels(survey, kept);
  if (isArticle(hints)) dropBeforeText(judgement, kept);
  if (isProduct(hints)) dropOtherProducts(judgement, kept);
  keepItemTitles(survey, kept);
  dropCopies(outline, survey, kept);
  dropCopiesInCards(survey, kept);
  dropComments(survey, hints, kept);
  if (isDiscussion(hints)) dropSignatures(survey, kept);
  dropLastHeading(survey, kept);
  settleHeadline(survey, hints, kept);
  return kept;
}
