import { hasPrice } from "./cards";
import { isFurniture } from "./furniture";
import type { Judgement } from "./model";
import { isPanel, type Region } from "./survey";

/** What a unit's chance is multiplied by. The model has seen few products, and tends to misjudge these parts. */
const SPECIFICATIONS = 2;
const PANEL = 1.5;
const REVIEW = 0.3;
/** A product is for sale if a price comes within this many units after its name. */
const PRICE_REACH = 20;
const REVIEW_NAME = /(?<!p)review/i;

const isReview = ({ twins, box: { attributes } }: Region): boolean =>
  twins > 1 && REVIEW_NAME.test(`${attributes.class} ${attributes.itemprop}`);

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
  if (units.slice(headline + 1, headline + 1 + PRICE_REACH).some(({ lead }) => hasPrice(lead)))
    for (const region of regions)
      if (region.first > headline && isReview(region)) factors.fill(REVIEW, region.first, region.end);
  for (let at = 0; at < units.length; at++) chances[at] = Math.min(1, chances[at]! * factors[at]!);
}
