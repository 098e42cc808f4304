import type { RuleExamples } from "./example";
import { type Example, type ExamplePage, link, linkTo, NOINDEX, withPage } from "./example";

const SAME_TEXT = "Boots for wet and rocky ground, made by hand. ".repeat(27);

const printable = (view: ExamplePage): Example => {
  const page = {
    title: "Boots for wet and rocky ground | Hill Gear",
    h1: "Boots",
    text: SAME_TEXT.repeat(2),
    body: link("/a?print=1"),
  };
  return { ...page, site: { "/a?print=1": { ...page, ...view } } };
};

export const examples: Record<string, RuleExamples> = {
  "url-long": {
    fails: withPage(`/${"boots-".repeat(20)}`),
    passes: withPage(`/${"%E9%9D%B4".repeat(20)}`),
  },
  "url-uppercase": {
    fails: withPage("/Boots"),
    passes: withPage("/caf%C3%A9"),
  },
  "url-underscore": {
    fails: withPage("/walking_boots"),
    passes: withPage("/boots?item_id=1"),
  },
  "url-space": {
    fails: withPage("/walking%20boots"),
    passes: withPage("/walking-boots"),
  },
  "url-non-ascii": {
    fails: withPage("/caf%C3%A9"),
    passes: withPage("/cafe"),
  },
  "url-double-slash": {
    fails: withPage("/shop//boots"),
    passes: withPage("/shop/boots"),
  },
  "url-repeated-segment": {
    fails: { ...withPage("/shop/x/shop"), options: { thresholds: { "url-repeated-segment": 2 } } },
    passes: withPage("/shop/x/shop"),
  },
  "url-parameters": {
    fails: withPage("/x?a=1&b=2&c=3&d=4"),
    passes: withPage("/x?a=1&b=2&c=3"),
  },
  "url-tracking": {
    fails: { body: link("/b?utm_source=banner") },
    passes: { body: link("https://other.test/?utm_source=us") },
  },
  "url-session-id": {
    fails: { body: link("/b?PHPSESSID=9f8e7d6c5b4a") },
    passes: withPage("/story?sid=12"),
  },
  "url-internal-search": {
    fails: withPage("/search?q=boots"),
    passes: { body: link("/search?q=boots"), site: { "/search?q=boots": { head: NOINDEX } } },
  },
  "url-variants": {
    fails: { ...withPage("/A", { text: SAME_TEXT, h1: "Boots", body: link("/A") }), text: SAME_TEXT, h1: "Boots" },
    passes: linkTo({}, { "/X": { linked: true } }),
  },
  "url-view-indexable": { fails: printable({ canonical: null }), passes: printable({ canonical: "~/a" }) },
};
