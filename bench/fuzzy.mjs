// How many fuzzy matches the index finds, against a comparison of all pairs, on a folder of HTML pages in one language.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { importSource } from "./extraction/source.mjs";

/** On a larger site, this many segments at even steps are each compared with all that come before them. */
const MOST_CHECKED = 20_000;

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: node bench/fuzzy.mjs DIR\nDIR holds HTML pages in UTF-8.");
  process.exit(2);
}
const source = await importSource(
  "entries/read",
  ...["fuzzy", "prints"].map((name) => `../analysis/words/${name}`),
  "../model/word-counts",
);
const { AT, bandOf, FUZZY_BANDS, FuzzyIndex, isCounted, NO_MATCH, printsOf, readEntries, wordHashes } = source;

/** The word hashes of the unique segments, in the order of their files' names. */
function uniqueSegments() {
  const options = { wordAttributes: ["alt", "title", "placeholder", "aria-label"], wordScripts: false };
  const unique = new Map();
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"));
  for (const name of names.sort()) {
    const { entries } = readEntries(readFileSync(join(folder, name), "utf8"), options);
    for (const segment of entries.flatMap((entry) => entry.segments)) {
      const prints = printsOf({ segments: [segment] });
      const key = `${prints[AT.bare]} ${prints[AT.bare + 1]}`;
      if (isCounted(prints[AT.measures]) && !unique.has(key)) unique.set(key, wordHashes(segment));
    }
  }
  return [...unique.values()];
}

function indexedBands(segments) {
  const index = new FuzzyIndex(Number.POSITIVE_INFINITY);
  const bands = [];
  const drain = () => index.drain((_, band) => bands.push(band));
  for (const words of segments) {
    if (!index.hasRoomFor(words)) drain();
    index.add(words, 0, 0);
  }
  drain();
  return bands;
}

function levenshtein(a, b) {
  const row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (const word of a) {
    let diagonal = row[0]++;
    for (let at = 1; at <= b.length; at++) {
      const replaced = diagonal + Number(word !== b[at - 1]);
      diagonal = row[at];
      row[at] = Math.min(replaced, diagonal + 1, row[at - 1] + 1);
    }
  }
  return row[b.length];
}

/** It skips only pairs that cannot match: those where under 75% of the longer one's words can be shared. */
function trueBand(segments, place) {
  const words = segments[place];
  const has = new Uint8Array(2 ** 16);
  for (const word of words) has[word & 0xffff] = 1;
  let best = NO_MATCH;
  for (let at = 0; at < place; at++) {
    const other = segments[at];
    const longer = Math.max(words.length, other.length);
    if (Math.min(words.length, other.length) < 0.75 * longer) continue;
    let shared = 0;
    for (let word = 0; word < other.length; word++) shared += has[other[word] & 0xffff];
    if (shared >= 0.75 * longer) best = Math.min(best, bandOf(levenshtein(words, other), longer));
  }
  return best;
}

const segments = uniqueSegments();
const found = indexedBands(segments);
const step = Math.ceil(segments.length / MOST_CHECKED);
const pairs = [...segments.keys()].filter((at) => at % step === 0).map((at) => [trueBand(segments, at), found[at]]);
console.log(`${segments.length} unique segments, of which ${pairs.length} were checked`);
for (const [band, name] of FUZZY_BANDS.entries()) {
  const inBand = pairs.filter(([truth]) => truth === band);
  console.log(`${name}%: ${inBand.filter(([, got]) => got === band).length} of ${inBand.length} found in that band`);
}
console.log(`Put in too close a band: ${pairs.filter(([truth, got]) => got < truth).length}`);
