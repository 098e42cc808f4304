import { CONVENTION, DEFECT } from "../basis";
import { IdSet } from "../id-set";
import { TAGS } from "../needs";
import type { Rule, Run, Visitor } from "../rule";
import { eachPage, markedAnywhere, overPages } from "../visit";

const CONSENT = "gtag('consent', 'default', { analytics_storage: 'denied' });";
const script = (code: string, attributes = ""): string => `<script${attributes}>${code}</script>`;
const config = (id: string): string => `gtag('config', '${id}');`;
const GA4 = config("G-AB12CD34EF");
const GTM = script("(function(i){load('https://www.googletagmanager.com/gtm.js?id='+i)})('GTM-AB12CD')");

function partialTags({ site, limit, report }: Run): Visitor {
  const pagesByTag = new Map<string, IdSet>();
  const pages: number[] = [];
  return {
    page({ id, signals, indexable }) {
      if (!indexable) return;
      pages.push(id);
      for (const tag of signals.tags ?? []) {
        if (!pagesByTag.has(tag) && pagesByTag.size < 20 && !tag.startsWith("UA-"))
          pagesByTag.set(tag, new IdSet(site.urls.size));
        pagesByTag.get(tag)?.add(id);
      }
    },
    end() {
      const usual = [...pagesByTag].filter(([, tagged]) => tagged.size * 100 >= pages.length * limit);
      for (const id of usual.length > 0 ? pages : []) {
        const absent = usual.filter(([, tagged]) => !tagged.has(id));
        if (absent.length > 0)
          report(
            id,
            absent.map(([tag, { size }]) => `no ${tag}, which ${size} of ${pages.length} pages have`).join("; "),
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
    lacks: TAGS,
    why: "In the EU and the UK, analytics and ads cookies need consent first. No consent default or consent tool shows in the HTML.",
    fix: ["Set gtag('consent', 'default', …) to denied before the tag, or let a consent tool load it."],
    check: markedAnywhere("beforeConsent"),
    fails: { all: { head: script(GA4) } },
    passes: { head: script(CONSENT + GA4), site: { "/b": { head: script(GA4, ' type="text/plain"') } } },
  },
  {
    id: "duplicate-ga4",
    area: "tracking",
    severity: "medium",
    basis: DEFECT,
    title: "GA4 property is configured twice",
    lacks: TAGS,
    why: "Page views can be counted twice.",
    fix: ["Remove one of the snippets; often both a theme and a plugin add it."],
    check: markedAnywhere("ga4Twice"),
    fails: { all: { head: script(CONSENT + GA4) + script(GA4) } },
    passes: {
      all: {
        head: `<script async src="https://www.googletagmanager.com/gtag/js?id=G-AB12CD34EF"></script>${script(CONSENT + GA4)}`,
      },
    },
  },
  {
    id: "analytics-duplicate",
    area: "tracking",
    severity: "medium",
    basis: CONVENTION,
    title: "Container or pixel is installed twice",
    lacks: TAGS,
    why: "Its events and conversions can be counted twice.",
    fix: ["Remove one of the snippets."],
    check: markedAnywhere("tagTwice"),
    fails: { all: { head: GTM + GTM } },
    passes: { all: { head: GTM } },
  },
  {
    id: "analytics-partial",
    area: "tracking",
    severity: "medium",
    basis: CONVENTION,
    title: "Page lacks a tag that most pages have",
    threshold: [60, "% of pages"],
    lacks: TAGS,
    why: "Visits to it go uncounted, and journeys through it break.",
    fix: ["Put the tag in the layout that all pages share."],
    check: overPages(partialTags),
    fails: { all: { head: GTM }, head: "" },
    passes: { head: GTM },
  },
  {
    id: "analytics-retired",
    area: "tracking",
    severity: "low",
    basis: DEFECT,
    title: "Universal Analytics is still loaded",
    lacks: TAGS,
    why: "It has stopped processing data, so the script only costs time.",
    fix: ["Remove the tag, and check that GA4 is in place."],
    check: eachPage(({ signals }) => signals.tags?.find((tag) => tag.startsWith("UA-"))),
    fails: { head: script(CONSENT + config("UA-1234567-1")) },
    passes: { head: script(CONSENT + GA4), body: "<code>ga('create', 'UA-1234567-1')</code>" },
  },
];
