import type { Deck, Decks } from "./cards";
import { FEATURES, OWN_FEATURES } from "./features";
import { IN } from "./outline";
import { around, type Region, type Survey } from "./survey";

/** Adds to each row what the first forest made of the unit, its neighbours, its containers and its likes. */
export function addContextFeatures(
  rows: Float32Array,
  { units, regionOf, regions }: Survey,
  { deckOf }: Decks,
  chances: Float32Array,
): void {
  const count = units.length;
  const sizes = new Float64Array(count + 1);
  const masses = new Float64Array(count + 1);
  const paths = new Map<number, { mass: number; size: number }>();
  const likes = units.map(({ size }, at) => {
    sizes[at + 1] = sizes[at]! + size;
    masses[at + 1] = masses[at]! + size * chances[at]!;
    const { path } = regionOf[at]!;
    const like = paths.get(path) ?? { mass: 0, size: 0 };
    if (like.size === 0) paths.set(path, like);
    like.mass += size * chances[at]!;
    like.size += size;
    return like;
  });
  const all = masses[count]! + 1;
  const mean = (from: number, to: number): number => {
    const first = Math.max(from, 0);
    const end = Math.min(to, count);
    return (masses[end]! - masses[first]!) / (sizes[end]! - sizes[first]! + 1);
  };
  const share = ({ first, end }: Region): number => (masses[end]! - masses[first]!) / all;
  // The region whose text comes closest to all of the likely content and nothing else.
  let best = regions[0]!;
  let bestFit = 0;
  for (const region of regions) {
    const fit = (2 * share(region) * all) / (all + region.size);
    if (fit > bestFit) [best, bestFit] = [region, fit];
  }
  const deckMasses = new Map<Deck, number>();
  deckOf.forEach((deck, at) => {
    if (deck) deckMasses.set(deck, (deckMasses.get(deck) ?? 0) + masses[at + 1]! - masses[at]!);
  });
  // How sure the first forest was of what it took for content.
  const sureness = units.reduce((sum, { size }, at) => sum + size * chances[at]! ** 2, 0) / all;
  let heading = -1;
  let nextHeading = 0;
  for (let at = 0; at < count; at++) {
    if (chances[at] === 0) continue;
    let to = at * FEATURES + OWN_FEATURES;
    rows[to++] = chances[at]!;
    rows[to++] = mean(at - 1, at);
    rows[to++] = mean(at + 1, at + 2);
    rows[to++] = mean(at - 4, at);
    rows[to++] = mean(at + 1, at + 5);
    rows[to++] = mean(at - 12, at + 13);
    rows[to++] = masses[at]! / all;
    rows[to++] = (all - masses[at + 1]!) / all;
    rows[to++] = all;
    rows[to++] = likes[at]!.mass / likes[at]!.size;
    rows[to++] = likes[at]!.mass / all;
    rows[to++] = at < best.first ? at - best.first : Math.max(0, at - best.end + 1);
    rows[to++] = bestFit;
    rows[to++] = heading < 0 ? -1 : chances[heading]!;
    const deck = deckOf[at];
    rows[to++] = deck ? deckMasses.get(deck)! / deck.size : -1;
    rows[to++] = deck ? deckMasses.get(deck)! / all : -1;
    rows[to++] = sureness;
    rows[to++] = chances[at]! / (sureness + 0.01);
    while (nextHeading <= at || (nextHeading < count && !(units[nextHeading]!.box.within & IN.heading))) nextHeading++;
    rows[to++] = mean(units[at]!.box.within & IN.heading ? at : heading, nextHeading);
    let outer = around(regionOf[at]!);
    for (let level = 0; level < 3; level++, outer = outer.wider ?? outer) {
      rows[to++] = mean(outer.first, outer.end);
      rows[to++] = share(outer);
    }
    if (units[at]!.box.within & IN.heading) heading = at;
  }
}
