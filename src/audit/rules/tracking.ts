import { CONVENTION, DEFECT } from "../basis";
import { IdSet } from "../id-set";
import { TAGS } from "../needs";
import type { Rule, RuleContext, Visitor } from "../rule";
import { eachPage, markedAnywhere, overPages } from "../visit";

function partialTags({ site, limit, report }: RuleContext): Visitor {
  const pagesByTag = new Map<string, IdSet>();
  const pages = new IdSet(site.urls.size);
  return {
    page({ id, signals, indexable }) {
      if (!indexable) return;
      pages.add(id);
      for (const tag of signals.tags ?? []) {
        if (!pagesByTag.has(tag) && pagesByTag.size < 20 && !tag.startsWith("UA-"))
          pagesByTag.set(tag, new IdSet(site.urls.size));
        pagesByTag.get(tag)?.add(id);
      }
    },
    end() {
      const usual = [...pagesByTag].filter(([, tagged]) => tagged.size * 100 >= pages.size * limit);
      for (const id of usual.length > 0 ? pages : []) {
        const absent = usual.filter(([, tagged]) => !tagged.has(id));
        if (absent.length > 0)
          report(
            id,
            absent.map(([tag, { size }]) => `no ${tag}, which ${size} of ${pages.size} pages have`).join("; "),
          );
      }
    },
  };
}

export const tracking: Rule[] = [
  {
    id: "tags-before-consent",
    area: "tracking",
    severity: "medium",
    basis: CONVENTION,
    title: "Tag starts before consent",
    needsToPass: TAGS,
    why: "In the EU and the UK, analytics and ads cookies need consent first. No consent default or consent tool shows in the HTML.",
    fix: ["Set gtag('consent', 'default', …) to denied before the tag, or let a consent tool load it."],
    check: markedAnywhere("beforeConsent"),
  },
  {
    id: "duplicate-ga4",
    area: "tracking",
    severity: "medium",
    basis: DEFECT,
    title: "GA4 property is configured twice",
    needsToPass: TAGS,
    why: "Page views can be counted twice.",
    fix: ["Remove one of the snippets; often both a theme and a plugin add it."],
    check: markedAnywhere("ga4Twice"),
  },
  {
    id: "analytics-duplicate",
    area: "tracking",
    severity: "medium",
    basis: CONVENTION,
    title: "Container or pixel is installed twice",
    needsToPass: TAGS,
    why: "Its events and conversions can be counted twice.",
    fix: ["Remove one of the snippets."],
    check: markedAnywhere("tagTwice"),
  },
  {
    id: "analytics-partial",
    area: "tracking",
    severity: "medium",
    basis: CONVENTION,
    title: "Page lacks a tag that most pages have",
    threshold: [60, "% of pages"],
    needsToPass: TAGS,
    why: "Visits to it go uncounted, and visitors' paths through the site have gaps.",
    fix: ["Put the tag in the layout that all pages share."],
    check: overPages(partialTags),
  },
  {
    id: "analytics-retired",
    area: "tracking",
    severity: "low",
    basis: DEFECT,
    title: "Universal Analytics is still loaded",
    needsToPass: TAGS,
    why: "It has stopped processing data, so the script only costs time.",
    fix: ["Remove the tag, and check that GA4 is in place."],
    check: eachPage(({ signals }) => signals.tags?.find((tag) => tag.startsWith("UA-"))),
  },
];
