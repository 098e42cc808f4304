import type { Example, RuleExamples } from "./example";

const blaming = (audit: string, ...items: object[]): Example => ({ lighthouse: { [audit]: { details: { items } } } });
const FILE = { url: "~/app.js", wastedMs: 480, wastedBytes: 94_000 };

export const examples: Record<string, RuleExamples> = {
  "lcp-phases": {
    fails: { lighthouse: { "largest-contentful-paint": { numericValue: 4100 } } },
    passes: { lighthouse: { "largest-contentful-paint": { numericValue: 1900 } } },
  },
  "render-blocking-resources": {
    fails: blaming("render-blocking-resources", FILE),
    passes: blaming("render-blocking-insight"),
  },
  "unused-javascript": {
    fails: blaming("unused-javascript", FILE),
    passes: blaming("unused-javascript"),
  },
  "font-display": {
    fails: blaming("font-display-insight", FILE),
    passes: blaming("font-display"),
  },
  "cache-ttl": {
    fails: blaming("cache-insight", FILE),
    passes: blaming("uses-long-cache-ttl"),
  },
  "pagespeed-failed": {
    fails: {
      site: { "https://pagespeed.test/": { status: 429, raw: '{"error":{"message":"Quota exceeded"}}' } },
      lighthouse: {},
    },
    passes: { lighthouse: {} },
  },
};
