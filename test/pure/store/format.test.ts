import { expect, test } from "vitest";
import { FUZZY_BANDS, REPETITIONS } from "../../../src/model/enums";
import { knownUrlLimit, LIMITS } from "../../../src/model/limits";
import { FLAG, ORPHAN_KINDS } from "../../../src/model/ranks";
import { NO_URL, ORIGINS, URL_STATES } from "../../../src/model/urls";
import { CHUNKS_PER_KIND, KEYS_PER_CRAWL, MOST_URLS_WITH_ENTRIES } from "../../../src/store/ceilings";
import { Chunks } from "../../../src/store/chunks";
import {
  CHUNK_CODES,
  ELEMENT_CODES,
  namesByCode,
  ORIGIN_CODES,
  POSITION_CODES,
  STATE_CODES,
} from "../../../src/store/codes";
import { Entries } from "../../../src/store/entries";
import { keyOf } from "../../../src/store/packing";
import { FIELD } from "../../../src/store/url-rows";
import { UrlTable } from "../../../src/store/url-table";

// Users' data holds these numbers. A new name goes at the end of its line here, and nothing else may change.
test.each([
  [
    namesByCode(STATE_CODES),
    "page needs-javascript checked file redirect alias error failed throttled challenged queued max-pages max-depth " +
      "max-hosts max-host-pages max-redirects robots excluded outside-directory external not-followed not-checked " +
      "trap action private frozen host-down sampled-out",
  ],
  [namesByCode(ORIGIN_CODES), "start link redirect sitemap list wordpress canonical hreflang resource check"],
  [
    namesByCode(CHUNK_CODES),
    "spec urls site traps checks scratch inlinks ranks pagespeed audit affected by-url by-title frozen words " +
      "word-pages word-prefixes spill inputs sample cases case-index families arrivals tracking rank-columns",
  ],
  [namesByCode(ELEMENT_CODES), "a area frame iframe"],
  [namesByCode(POSITION_CODES), "content navigation header footer sidebar"],
  [ORPHAN_KINDS, "null true sitemap near"],
  [REPETITIONS, "102 101 100 99 98 unique"],
  [FUZZY_BANDS, "95-99 85-94 75-84"],
])("stored codes stay as they are: %#", (names, expected) => {
  expect(Array.from(names, String).join(" ")).toBe(expected);
});

test("the stored bits of a page's flags stay as they are", () => {
  expect(FLAG).toMatchObject({
    noindex: 1,
    canonicalElsewhere: 2,
    followable: 4,
    nofollowInlink: 8,
    indexableInlink: 16,
    legal: 32,
    inSitemap: 64,
  });
});

test("every state and origin fits its field, and comes back as itself", () => {
  const urls = new UrlTable();
  const added = ORIGINS.map((origin) => urls.origin(urls.add(`https://a.example/${origin}`, origin, NO_URL)));
  expect(added).toEqual(ORIGINS);
  for (const state of URL_STATES) {
    urls.setState(0, state);
    expect(urls.state(0)).toBe(state);
  }
});

test("the engine's limits are within the format's ceilings", () => {
  expect(knownUrlLimit(LIMITS.trackedPages)).toBeLessThanOrEqual(MOST_URLS_WITH_ENTRIES);
  expect(Math.max(...Object.values({ ...ELEMENT_CODES, ...POSITION_CODES }))).toBeLessThan(8);
  expect((Math.max(...Object.values(CHUNK_CODES)) + 1) * CHUNKS_PER_KIND).toBeLessThanOrEqual(KEYS_PER_CRAWL);
});

test("a value past a ceiling is refused, and the last one below it is not", () => {
  const db = { prepare: () => ({ bind: (...values) => values }) };
  const urls = new UrlTable();
  urls.add("https://a.example/", "start", NO_URL);
  const ceilings = [
    [2 ** 24, (value) => keyOf(1, value)],
    [2 ** 29, (value) => keyOf(value, 0)],
    [2 ** 19, (value) => new Chunks(db, 1).put("urls", value, "")],
    [524_288, (value) => new Entries(db, 1).put(value, "en", [])],
    [524_288, (value) => new Entries(db, 2).copy(value, 1, 0)],
    [33, (value) => new Entries(db, 1).put(0, "en", Array(value).fill({ prints: "", texts: "" }))],
    [32, (value) => urls.set(0, FIELD.hops, value)],
    [2048, (value) => urls.set(0, FIELD.depth, value)],
    [2 ** 32, (value) => urls.set(0, FIELD.etag, value)],
  ];
  for (const [ceiling, store] of ceilings) {
    store(ceiling - 1);
    expect(() => store(ceiling)).toThrow(RangeError);
  }
  expect(keyOf(2 ** 29 - 1, 2 ** 24 - 1)).toBe(Number.MAX_SAFE_INTEGER);
  expect(() => urls.set(0, FIELD.depth, -1)).toThrow(RangeError);
});
