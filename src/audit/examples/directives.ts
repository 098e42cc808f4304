import type { RuleExamples } from "./example";
import { linkTo, manyPages, NOINDEX, robotsMeta } from "./example";

export const examples: Record<string, RuleExamples> = {
  noindex: {
    fails: linkTo({ headers: { "x-robots-tag": "none" }, text: 20 }),
    passes: { head: robotsMeta("index, max-image-preview:none"), headers: { "x-robots-tag": "otherbot: noindex" } },
  },
  "noindex-sitewide": {
    fails: { all: { head: NOINDEX } },
    passes: () => ({ site: manyPages(8, (n) => [`/tag/${n}`, { head: NOINDEX, listed: false }]) }),
  },
  "nofollow-page": {
    fails: { head: robotsMeta("nofollow") },
    passes: linkTo({ head: robotsMeta("noindex, nofollow") }),
  },
  "directive-conflict": {
    fails: linkTo({ head: robotsMeta("index"), headers: { "x-robots-tag": "noindex" }, text: 20 }),
    passes: linkTo({ head: robotsMeta("noindex, follow") }),
  },
  "directive-outside-head": {
    fails: { body: robotsMeta("index") },
    passes: { head: robotsMeta("index") },
  },
  nosnippet: {
    fails: { head: robotsMeta("max-snippet:0") },
    passes: { head: robotsMeta("max-snippet:-1") },
  },
  noimageindex: {
    fails: { head: robotsMeta("noimageindex") },
    passes: { head: robotsMeta("max-image-preview:large") },
  },
  "unavailable-after": {
    fails: { headers: { "x-robots-tag": "unavailable_after: Wed, 03 Dec 2025 13:09:53 GMT" } },
    passes: { head: robotsMeta("unavailable_after: 2099-01-01") },
  },
  "directive-obsolete": {
    fails: { head: robotsMeta("noodp") },
    passes: { head: robotsMeta("INDEX,follow, max-video-preview:-1") },
  },
  "noindex-content": { fails: linkTo({ head: NOINDEX }), passes: linkTo({ head: NOINDEX, h1: "Thank you", text: 20 }) },
};
