// What the model reads of a unit's place: where it stands, what contains it, and what kind of page it is on.
import type { Columns } from "./columns";
import { isArticle, isDiscussion, isProduct } from "./hints";
import { IN } from "./outline";
import { around, proseOf } from "./survey";
import { CLUTTER } from "./terms";

/** Where the unit stands beside the headline and the densest prose. */
export const POSITION_COLUMNS: Columns = {
  width: 12,
  write(rows, startOf, { survey: { units, regionOf, regions, headline, core }, judged }) {
    const page = regions[0]!;
    let headlineProse = 0;
    for (let at = 0; at < headline; at++) headlineProse += proseOf(units[at]!);
    let proseBefore = 0;
    for (const at of judged) {
      const { depth, withHeadline, withCore } = regionOf[at]!;
      let to = startOf(at);
      rows[to++] = depth - core.depth;
      rows[to++] = at / units.length;
      rows[to++] = proseBefore / (page.prose + 1);
      rows[to++] = headline < 0 ? 10_000 : at - headline;
      rows[to++] = proseBefore - headlineProse;
      rows[to++] = withHeadline!.size / page.size;
      rows[to++] = withHeadline!.prose / (page.prose + 1);
      rows[to++] = at < core.first ? at - core.first : Math.max(0, at - core.end + 1);
      rows[to++] = withCore!.size / core.size;
      rows[to++] = withCore!.nearProse / (core.nearProse + 1);
      rows[to++] = depth - withCore!.depth;
      rows[to++] = core.withHeadline!.depth - withCore!.depth;
      proseBefore += proseOf(units[at]!);
    }
  },
};

/** Whether the unit belongs with the first real paragraph after the headline, and how much furniture lies between. */
export const STORY_COLUMNS: Columns = {
  width: 4,
  write(rows, startOf, { survey: { units, regionOf, headline }, judged }) {
    const headlineArticle = headline < 0 ? null : regionOf[headline]!.article;
    const opening = regionOf.find(
      ({ kinds, box }, at) => at > headline && box.name === "p" && !kinds && proseOf(units[at]!) > 90,
    );
    let story = opening && around(opening);
    while (story?.wider && story.prose < 300) story = story.wider;
    let clutter = 0;
    for (const at of judged) {
      const { article, path, kinds, box } = regionOf[at]!;
      let to = startOf(at);
      rows[to++] = headline < 0 || at < headline ? -1 : clutter;
      rows[to++] = headlineArticle ? (article === headlineArticle ? 2 : -1) : Number(article !== null);
      rows[to++] = opening ? Number(path === opening.path) : -1;
      rows[to++] = story ? (at < story.first ? -1 : Math.max(0, at - story.end + 1)) : -2;
      if (at > headline && (kinds & CLUTTER || box.within & (IN.footer | IN.form))) clutter += units[at]!.size;
    }
  },
};

const LEVELS = 3;

export const CONTAINER_COLUMNS: Columns = {
  width: 4 * LEVELS,
  write(rows, startOf, { survey: { regionOf, regions }, judged }) {
    const pageProse = regions[0]!.prose + 1;
    for (const at of judged) {
      let to = startOf(at);
      for (let level = 0, outer = around(regionOf[at]!); level < LEVELS; level++, outer = outer.wider ?? outer) {
        rows[to++] = outer.prose / pageProse;
        rows[to++] = outer.linkSize / outer.size;
        rows[to++] = outer.size / (outer.end - outer.first);
        rows[to++] = outer.end - outer.first;
      }
    }
  },
};

/** These are the same for every unit of a page. */
export const PAGE_COLUMNS: Columns = {
  width: 11,
  write(rows, startOf, { survey: { units, regions, core }, hints, decks: { largest, otherProse }, judged }) {
    const page = regions[0]!;
    const share = (place: number): number =>
      units.reduce((sum, { box, size }) => sum + (box.within & place ? size : 0), 0) / page.size;
    const common = Float32Array.of(
      page.prose,
      page.prose / page.size,
      core.prose / (page.prose + 1),
      core.nearProse / (page.prose + 1),
      share(IN.main),
      share(IN.article),
      otherProse,
      (largest?.size ?? 0) / (otherProse + 100),
      Number(isArticle(hints)),
      Number(isDiscussion(hints)),
      Number(isProduct(hints)),
    );
    for (const at of judged) rows.set(common, startOf(at));
  },
};
