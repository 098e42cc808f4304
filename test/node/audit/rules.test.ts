import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

import { RULES, TOPICS } from "../../../src/audit/catalogue";
import { findChromium } from "../../../src/local/chromium";
import { auditOf } from "../../support/example-audit";
import { EXAMPLES } from "../../support/rule-examples";

/** The failing examples that have a second fault, which needs a fix of its own. Any other is reported once. */
const ALSO = {
  "crawl-trap": "canonical-missing sitemap-omits-page soft-404-site url-repeated-segment",
  "redirect-chain": "redirect-internal",
  "canonical-to-noindex": "noindex-content",
  "inlinks-nonindexable-only": "noindex-content",
  "schema-on-noindex": "noindex-content",
  "canonical-chain": "canonical-to-different",
  "sitemap-noncanonical-url": "canonical-to-different",
  "hreflang-to-noncanonical": "canonical-to-different",
  "http-5xx": "link-broken-internal",
  "http-no-response": "link-broken-internal",
  "soft-404-page": "link-broken-internal",
  "redirect-loop": "link-broken-internal",
  "redirect-broken": "link-broken-internal",
  "link-too-many": "no-compression",
  "content-text-ratio": "no-compression",
  "html-over-limit": "no-compression",
  "inlinks-nofollow-only": "link-nofollow-internal",
};

/** The fields in which an example's site differs from the clean one. Its options and its address are not the site. */
function changesOf(example) {
  const { options: _, origin: __, ...changes } = made(example);
  return Object.keys(changes);
}
const made = (example) => (typeof example === "function" ? example() : example);

it("has examples for every rule, and for nothing else", () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual(RULES.map(({ id }) => id).sort());
});

it("leaves the examples out of the Worker", () => {
  const bundle = readdirSync("dist/worker")
    .map((name) => readFileSync(`dist/worker/${name}`, "utf8"))
    .join("");
  expect(bundle.includes("Page has no H1")).toBe(true);
  expect(bundle.includes(EXAMPLES["h1-duplicate"].fails.all.h1)).toBe(false);
});

// The clean site passes every rule, so it would prove nothing about where a rule draws its line.
it("gives every rule a near miss as its passing example", () => {
  const lacking = RULES.filter(({ id }) => {
    const { fails, passes } = EXAMPLES[id];
    const failsByOptions = fails && made(fails).options && changesOf(fails).length === 0;
    return changesOf(passes).length === 0 && !(failsByOptions && made(passes).options);
  });
  expect(lacking.map(({ id }) => id)).toEqual([]);
});

it("gives every rule a failing example, but for the one that needs a fault to be injected", () => {
  expect(RULES.filter(({ id }) => !EXAMPLES[id].fails).map(({ id }) => id)).toEqual(["crawl-unreadable"]);
});

it("finds nothing at all on the clean site", async () => {
  const { findings, scores } = await auditOf({});
  expect(findings).toEqual([]);
  expect(scores.overall).toBe(100);
});

const topics = Object.entries(TOPICS).filter(([topic]) => topic !== "JavaScript" || findChromium());
describe.each(topics)("%s", (_, rules) => {
  for (const { id } of rules) {
    const { fails, passes } = EXAMPLES[id] ?? {};
    it.runIf(fails)(`${id} fails its example`, async () => {
      const { finding, faults } = await auditOf(fails);
      expect(finding(id)?.evidence[0]).toMatchObject({
        url: expect.stringMatching(/^https?:/),
        value: expect.not.stringMatching(/^$|undefined|null|NaN/),
      });
      expect(faults.filter((other) => other !== id).join(" ")).toBe(ALSO[id] ?? "");
    });
    it(`${id} passes its example`, async () => {
      const { passed, finding } = await auditOf(passes);
      expect(finding(id)?.evidence).toBeUndefined();
      expect(passed).toContain(id);
    });
  }
});
