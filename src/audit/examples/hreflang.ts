import type { RuleExamples } from "./example";
import { type Example, type ExamplePage, NOINDEX } from "./example";

const alternates = (codes: Record<string, string>): string =>
  Object.entries(codes)
    .map(([code, href]) => `<link rel="alternate" hreflang="${code}" href="${href}">`)
    .join("");
const PAIR = alternates({ "x-default": "~/a", en: "~/a", de: "~/de" });
/** `/a` and its German version. */
const pair = (german: ExamplePage = {}, head = PAIR): Example => ({
  head,
  site: { "/de": { lang: "de", head, linked: true, listed: true, ...german } },
});

export const examples: Record<string, RuleExamples> = {
  "hreflang-code": {
    fails: pair({}, PAIR.replace('"en"', '"en-UK"')),
    passes: pair({}, PAIR + alternates({ "zh-Hant-TW": "https://other.test/" })),
  },
  "hreflang-no-self": {
    fails: pair({ head: alternates({ "x-default": "~/a", en: "~/a" }) }),
    passes: pair(),
  },
  "hreflang-no-return": {
    fails: pair({ head: "" }),
    passes: pair({
      head: "",
      headers: { link: '<~/a>; rel="alternate"; hreflang="en", <~/de>; rel="alternate"; hreflang="de"' },
    }),
  },
  "hreflang-no-default": {
    fails: pair({}, alternates({ en: "~/a", de: "~/de" })),
    passes: pair(),
  },
  "hreflang-relative": {
    fails: pair({}, PAIR.replace("~/de", "/de")),
    passes: pair(),
  },
  "hreflang-to-error": {
    fails: { head: PAIR },
    passes: pair(),
  },
  "hreflang-to-redirect": {
    fails: { head: PAIR, site: { "/de": { to: "/b" } } },
    passes: pair(),
  },
  "hreflang-to-nonindexable": {
    fails: pair({ head: PAIR + NOINDEX, listed: false }),
    passes: pair(),
  },
  "hreflang-to-noncanonical": {
    fails: pair({ canonical: "~/a", listed: false }),
    passes: pair(),
  },
  "hreflang-duplicate-code": {
    fails: pair({}, PAIR + alternates({ de: "https://other.test/" })),
    passes: pair({}, PAIR + alternates({ "de-AT": "~/de" })),
  },
  "hreflang-inconsistent": {
    fails: pair({ head: PAIR.replace('"de"', '"de-AT"') }),
    passes: pair(),
  },
  "hreflang-lang-mismatch": {
    fails: pair({ lang: "en" }),
    passes: pair({ lang: "de-CH" }),
  },
  "hreflang-outside-head": {
    fails: { body: PAIR },
    passes: { body: '<a href="/b" hreflang="de" rel="alternate">Deutsch</a>' },
  },
  "hreflang-unlinked": {
    fails: pair({ linked: false }),
    passes: pair(),
  },
};
