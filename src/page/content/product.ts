import { collapse } from "../text";
import { hasPrice } from "./cards";
import { isFurniture } from "./furniture";
import type { Judgement } from "./model";
import { IN } from "./outline";
import { holds, isPanel, type Survey } from "./survey";
import { isHeading, type Unit } from "./units";

/** What a unit's chance is multiplied by. The model has seen few products, and tends to misjudge these parts. */
const SPECIFICATIONS = 2;
const PANEL = 1.5;
const REVIEW = 0.1;
/** A product is for sale if a price comes within this many units after its name. */
const PRICE_REACH = 20;
const LONGEST_FORM = 1500;
const REVIEW_NAME = /(?<!p)review|feedback|testimonial/i;

/** Doubts each box that is named as a review and has twins, and the repeated boxes inside one that has none. */
function doubtReviews({ regions, regionOf, headline }: Survey, factors: Float32Array): void {
  for (const { first, end, twins, cards, box } of regions) {
    if (first <= headline || end - first < 2) continue;
    if (!REVIEW_NAME.test(`${box.attributes.class} ${box.attributes.itemprop}`)) continue;
    for (let at = first; at < end; at++)
      if (twins > 1 || regionOf[at]!.cards > Math.max(2, cards)) factors[at] = REVIEW;
  }
}

const isPriceLine = ({ box, first, end, lead }: Unit): boolean =>
  end - first === 1 && !(box.within & (IN.pre | IN.cell)) && hasPrice(lead);

/** The first unit with a price that comes soon after the product's name, or -1. */
function firstPrice({ units, headline }: Survey): number {
  const found = units.slice(headline + 1, headline + 1 + PRICE_REACH).findIndex(({ lead }) => hasPrice(lead));
  return found < 0 ? -1 : headline + 1 + found;
}

/** Cards with prices that follow a product's own price are other products, such as its accessories. */
export function dropOtherProducts({ survey, decks: { deckOf } }: Judgement, kept: Uint8Array): void {
  const price = firstPrice(survey);
  if (price < 0) return;
  for (let at = price + 1; at < kept.length; at++) {
    const deck = deckOf[at];
    if (deck && deck.first > price && deck.prices >= deck.cards / 2) kept[at] = 0;
  }
}

/** On a product's page, favours its tables, tabs and accordions, and doubts its customers' reviews. */
export function weighProductParts({ survey, chances }: Judgement): void {
  const { units, regions, headline } = survey;
  const factors = new Float32Array(units.length).fill(1);
  for (const region of regions) if (isPanel(region)) factors.fill(PANEL, region.first, region.end);
  units.forEach(({ box, size, linkSize }, at) => {
    const isTable = (box.name === "table" || box.name === "dl") && linkSize < size / 4;
    if (isTable && at > headline && !isFurniture(survey, at)) factors[at] = SPECIFICATIONS;
  });
  // Where nothing is for sale, the reviews may be what the page is for.
  if (firstPrice(survey) >= 0) doubtReviews(survey, factors);
  for (let at = 0; at < units.length; at++) chances[at] = Math.min(1, chances[at]! * factors[at]!);
}

/** Drops the forms in which customers write a review or a question. A form around the product's name is only a wrapper. */
export function dropReviewForms({ regions, headline }: Survey, kept: Uint8Array): void {
  for (const region of regions) {
    const isForWriting = region.box.attributes.hasTextarea && region.size < LONGEST_FORM;
    if (isForWriting && !holds(region, headline)) kept.fill(0, region.first, region.end);
  }
}

/**
 * Shops write a name or a price twice in a row, and let a style sheet hide one. This drops a heading that repeats the
 * headline, and a price that the line beside it also has: "$95" beside "~~$120~~ $95".
 */
export function dropHiddenCopies({ units, regionOf, headline }: Survey, kept: Uint8Array): void {
  for (let at = 1; at < units.length; at++) {
    if (!kept[at] || !kept[at - 1]) continue;
    const before = units[at - 1]!;
    const unit = units[at]!;
    if (at - 1 === headline && isHeading(unit) && unit.lead.high === before.lead.high) kept[at] = 0;
    const areTwoStyles = unit.box.attributes.class !== before.box.attributes.class;
    if (!areTwoStyles || regionOf[at]!.card !== regionOf[at - 1]!.card || !isPriceLine(unit) || !isPriceLine(before))
      continue;
    const [first, second] = [before, unit].map(({ lead }) => ` ${collapse(lead.text)} `) as [string, string];
    if (first.includes(second)) kept[at] = 0;
    else if (second.includes(first)) kept[at - 1] = 0;
  }
}
