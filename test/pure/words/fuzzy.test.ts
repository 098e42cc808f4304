import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "../../../src/analysis/words/edit-distance";
import { bandOf, FuzzyIndex, NO_MATCH } from "../../../src/analysis/words/fuzzy";
import { wordHashes } from "../../../src/analysis/words/prints";
import { FUZZY_BANDS, TAG } from "../../../src/model/word-counts";

function levenshtein(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (const [i, word] of a.entries()) {
    const next = [i + 1];
    for (const [j, other] of b.entries())
      next.push(Math.min(row[j] + Number(word !== other), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row.at(-1);
}

function bands(segments, dictionary = []) {
  const index = new FuzzyIndex(0);
  for (const words of segments) index.add(words, 0, 0);
  for (const words of dictionary) index.compareWithEarlier(words);
  const found = [];
  index.drain((_, band) => found.push(band));
  return found;
}

const TWENTY = "a b c d e f g h i j k l m n o p q r s t";

test.each([
  [TWENTY, TWENTY.replace("k", "x"), "95-99"],
  [TWENTY, TWENTY.replace("k l ", ""), "85-94"],
  [TWENTY, TWENTY.replace(/[aks]/g, "x"), "85-94"],
  [TWENTY, TWENTY.replace(/[aeimq]/g, "x"), "75-84"],
  [TWENTY, TWENTY.replace(/[aeimqt]/g, "x"), undefined],
  ["Your name", "Your name:", "95-99"],
  ["Add to cart", "Add to my cart", "75-84"],
  ["Add to cart", "Add to list", undefined],
  ["Only 12 red boxes left", `ONLY ${TAG.open}7${TAG.close} blue boxes left`, "75-84"],
  ["今日は公園で散歩をします", "明日は公園で散歩をします", "85-94"],
])("after %s, %s is in the band %s", (earlier, later, band) => {
  expect(FUZZY_BANDS[bands([earlier, later].map(wordHashes))[1]]).toBe(band);
});

const words = (most) => fc.array(fc.integer({ min: 1, max: most }), { minLength: 1, maxLength: 24, size: "max" });

test("the edit distance is Levenshtein's, up to its limit", () => {
  const property = fc.property(words(3), words(3), fc.nat(25), (a, b, most) => {
    expect(editDistance(Uint32Array.from(a), Uint32Array.from(b), most)).toBe(Math.min(levenshtein(a, b), most + 1));
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test("the index finds the bands that comparing all pairs finds", () => {
  const edit = fc.tuple(fc.nat(24), fc.nat(1), fc.array(fc.integer({ min: 1, max: 99 }), { maxLength: 1 }));
  const seen = new Set();
  const property = fc.property(
    words(99),
    fc.array(fc.array(edit, { maxLength: 6 })),
    fc.nat(2),
    (first, edits, known) => {
      const all = [[], ...edits]
        .map((some) =>
          some.reduce((text, [at, cut, put]) => text.toSpliced(at % (text.length + 1), cut, ...put), first),
        )
        .filter((text) => text.length > 0)
        .map((text) => Uint32Array.from(text));
      const expected = all.map((text, at) =>
        Math.min(
          NO_MATCH,
          ...all.slice(0, at).map((it) => bandOf(levenshtein(text, it), Math.max(text.length, it.length))),
        ),
      );
      expect(bands(all.slice(known), all.slice(0, known))).toEqual(expected.slice(known));
      for (const band of expected) seen.add(band);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 1000 });
  expect(seen.size).toBe(4);
});

test("the index has a fixed size, says when it is full, and starts afresh", () => {
  expect(new FuzzyIndex(1e9).heldBytes).toBeLessThan(25_000_000);
  const index = new FuzzyIndex(0);
  const segment = wordHashes(TWENTY);
  for (let round = 0; round < 2; round++) {
    while (index.hasRoomFor(segment)) index.add(segment, 0, 0);
    const found = [];
    index.drain((_, band) => found.push(band));
    expect(found).toEqual([NO_MATCH, ...Array(203).fill(0)]);
  }
});
