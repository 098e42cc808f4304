import type { RuleExamples } from "./example";
import { type Example, link, linkTo, NOINDEX } from "./example";

/** A row of pages under `/a`, each linked from the one before. */
const corridor = (length: number): Example => ({
  body: link("/p1"),
  site: Object.fromEntries(
    Array.from({ length }, (_, n) => [`/p${n + 1}`, { listed: true, body: link(`/p${Math.min(n + 2, length)}`) }]),
  ),
});

export const examples: Record<string, RuleExamples> = {
  "page-dead-end": {
    fails: { edit: [/<nav>.*<\/nav>/, ""] },
    passes: { edit: [/<nav>.*<\/nav>/, link("/")] },
  },
  "page-orphan": {
    fails: { site: { "/x": { listed: true } } },
    passes: { body: link("/old"), site: { "/old": { to: "/x" }, "/x": { listed: true } } },
  },
  "page-isolated": {
    fails: { site: { "/x": { listed: true, body: link("/y") }, "/y": { listed: true, body: link("/x") } } },
    passes: corridor(2),
  },
  "page-weakly-linked": {
    fails: corridor(1),
    passes: { ...corridor(1), site: { ...corridor(1).site, "/b": { body: link("/p1") } } },
  },
  "page-deep": {
    fails: () => corridor(4),
    passes: () => corridor(3),
  },
  "inlinks-nofollow-only": {
    fails: { body: '<a href="/x" rel="nofollow">Boots</a>', site: { "/x": { listed: true } } },
    passes: corridor(1),
  },
  "inlinks-nonindexable-only": {
    fails: linkTo({ head: NOINDEX, body: link("/y") }, { "/y": { listed: true } }),
    passes: corridor(2),
  },
};
