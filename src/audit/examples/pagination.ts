import type { RuleExamples } from "./example";
import { type Example, type ExamplePage, link, NOINDEX } from "./example";

const rel = (name: string, href: string): string => `<link rel="${name}" href="${href}">`;
const series = (second: ExamplePage): Example => ({
  head: rel("next", "/a?page=2"),
  body: link("/a?page=2", "Page 2"),
  site: { "/a?page=2": { head: rel("prev", "/a"), ...second } },
});

export const examples: Record<string, RuleExamples> = {
  "pagination-canonical": {
    fails: series({ canonical: "~/a" }),
    passes: series({}),
  },
  "pagination-no-anchor": {
    fails: { head: rel("next", "/a?page=2") },
    passes: series({}),
  },
  "pagination-broken": {
    fails: series({ status: 404 }),
    passes: series({}),
  },
  "pagination-sequence": {
    fails: series({ head: rel("prev", "/b") }),
    passes: series({}),
  },
  "pagination-noindex": {
    fails: series({ head: NOINDEX }),
    passes: series({}),
  },
};
