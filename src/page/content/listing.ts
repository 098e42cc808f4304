import { type Deck, hasPrice } from "./cards";
import { isControl } from "./furniture";
import { isArticle, type PageHints } from "./hints";
import type { Judgement } from "./model";
import { IN } from "./outline";
import type { Region, Survey } from "./survey";
import { CAPTION, CLUTTER, COMMENTS, SIDEBAR } from "./terms";
import { sumIn, sumsBefore } from "./units";

/** Cards are a listing once the model keeps this share of them, unless the page has more text of another kind. */
const LEAST_KEPT_SHARE = 0.4;
/** With less other text than this, the largest deck is what the page is for, whatever the model says. */
const INTRODUCTION = 500;
/** The same for a page that declares itself an article, which may be a short one. */
const LEAD = 100;

/** Whether a part of a card is furniture within it, such as its share buttons or its form. */
const isCardFurniture = ({ box, kinds }: Region, card: Region): boolean =>
  (kinds & ~card.kinds & (CLUTTER | CAPTION)) !== 0 ||
  (box.within & ~card.box.within & (IN.nav | IN.form | IN.footer)) !== 0;

/** Keeps a listing's items whole and alike: every card of the pattern, each with its title, text and price. */
export function keepListings({ survey, decks }: Judgement, hints: PageHints, kept: Uint8Array): void {
  const { units, regionOf } = survey;
  const { deckOf, largest } = decks;
  const keptOf = new Map<Deck, number>();
  const linkCounts = new Map<number, number>();
  let elsewhere = 0;
  units.forEach(({ size, linkSize, lead }, at) => {
    const deck = deckOf[at];
    if (!deck || deck !== largest) elsewhere += size * kept[at]!;
    if (!deck) return;
    keptOf.set(deck, (keptOf.get(deck) ?? 0) + size * kept[at]!);
    if (linkSize === size) linkCounts.set(lead.high, (linkCounts.get(lead.high) ?? 0) + 1);
  });
  const isListing = (deck: Deck): boolean =>
    (keptOf.get(deck)! > LEAST_KEPT_SHARE * deck.size && deck.size > elsewhere) ||
    (deck === largest &&
      !(regionOf[deck.first]!.kinds & SIDEBAR) &&
      elsewhere < (isArticle(hints) ? LEAD : INTRODUCTION) &&
      deck.size > 2 * elsewhere);
  units.forEach((unit, at) => {
    const deck = deckOf[at];
    if (!deck || !isListing(deck) || isControl(unit)) return;
    // A link that most cards have, such as "Read more", is a button.
    const isButton = (linkCounts.get(unit.lead.high) ?? 0) > Math.max(2, deck.cards / 2) && !hasPrice(unit.lead);
    if (unit.box.within & IN.heading || !(isButton || isCardFurniture(regionOf[at]!, regionOf[at]!.card!)))
      kept[at] = 1;
  });
}

/** An item whose text is kept also keeps its title, as each post on a blog's front page does. */
export function keepItemTitles({ units, regionOf }: Survey, kept: Uint8Array): void {
  const keptBefore = sumsBefore(units, ({ size }, at) => size * kept[at]!);
  let titled: Region | null = null;
  units.forEach((unit, at) => {
    const { article, card, kinds } = regionOf[at]!;
    const item = card ?? (article && article.twins > 1 ? article : null);
    if (!item || item === titled || !(unit.box.within & IN.heading) || kinds & COMMENTS) return;
    titled = item;
    if (sumIn(keptBefore, item) > item.size / 3) kept[at] = 1;
  });
}
