import type { Example, RuleExamples } from "./example";

const asset = (cacheControl: string): Example => ({
  body: '<script src="/app.js"></script>',
  site: { "/app.js": { raw: "go()", headers: { "cache-control": cacheControl } } },
  options: { resources: true },
});

export const examples: Record<string, RuleExamples> = {
  "slow-response": {
    fails: { delayMs: 120, options: { thresholds: { "slow-response": 100 } } },
    passes: { delayMs: 120, options: { thresholds: { "slow-response": 2000 } } },
  },
  "no-compression": {
    fails: { text: 2000 },
    passes: { text: 1280 },
  },
  "asset-uncached": {
    fails: asset("no-cache"),
    passes: asset("max-age=86400"),
  },
  "edge-cache": {
    fails: { headers: { "cf-cache-status": "DYNAMIC" } },
    passes: { headers: { "cf-cache-status": "MISS" } },
  },
  "dom-large": {
    fails: () => ({ body: "<br>".repeat(1500) }),
    passes: () => ({ body: "<br>".repeat(1400) }),
  },
  "render-blocking": {
    fails: { head: '<script src="/app.js"></script>' },
    passes: { head: '<script src="/a.js" defer></script><script type="module" src="/b.js"></script>' },
  },
};
