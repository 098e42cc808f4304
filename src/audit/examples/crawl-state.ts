import type { RuleExamples } from "./example";
import { linkTo } from "./example";

export const examples: Record<string, RuleExamples> = {
  "crawl-challenged": {
    fails: linkTo({ status: 403, headers: { "cf-mitigated": "challenge" }, raw: "<title>Just a moment...</title>" }),
    passes: linkTo({ status: 404 }),
  },
  "crawl-rate-limited": {
    fails: linkTo({ status: 429, headers: { "retry-after": "0" } }),
    passes: linkTo({ first: { status: 429, headers: { "retry-after": "0" } } }),
  },
  "crawl-unreadable": {
    fails: null,
    passes: linkTo({ raw: "<html <<p></ \0<a href=>" }),
  },
  "crawl-incomplete": {
    fails: { options: { maxPages: 2 } },
    passes: { options: { maxPages: 3 } },
  },
  "crawl-trap": {
    fails: {
      body: '<a href="/e/more/">Next part</a>',
      site: {
        "*": {
          body: '<a href="more/">Next part</a>',
          canonical: null,
          text: "Here is the very same text as before, once again. ".repeat(24),
        },
      },
    },
    passes: {
      body: '<a href="/e/more/">Next part</a>',
      site: { "/e/more/": { body: '<a href="more/">Next part</a>' }, "/e/more/more/": {} },
    },
  },
  "crawl-js-shell": {
    fails: { raw: '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>' },
    passes: { body: '<div id="root"></div><script src="/app.js"></script>' },
  },
};
