import type { RuleExamples } from "./example";

export const examples: Record<string, RuleExamples> = {
  "h1-missing": {
    fails: { h1: null },
    passes: { h1: '<img src="/logo.svg" alt="Hill Gear" width="90" height="30">' },
  },
  "h1-multiple": {
    fails: { body: "<h1>Delivery</h1>" },
    passes: { body: "<template><h1>Delivery</h1></template>" },
  },
  "h1-duplicate": {
    fails: { all: { h1: "Hill Gear" } },
    passes: { all: { h1: "Hill Gear" }, lang: "de", site: { "/b": { h1: "Hill Gear 2" } } },
  },
  "heading-long": {
    fails: { body: `<h2>${"Boots and more ".repeat(5)}</h2>` },
    passes: { body: `<h2>${" ".repeat(80)}Boots</h2>` },
  },
  "heading-skip": {
    fails: { body: "<h4>Sizes</h4>" },
    passes: { body: "<h2>Fit</h2><h3>Sizes</h3><h2>Care</h2><aside><h5>Offers</h5></aside>" },
  },
  "heading-empty": {
    fails: { body: "<h2> </h2>" },
    passes: { body: "<div hidden><h2></h2></div>" },
  },
};
