import { NO_URL } from "../../model/urls";
import { CONVENTION, DEFECT, google } from "../basis";
import { IdSet } from "../id-set";
import { NearDuplicates } from "../near-duplicates";
import type { Page } from "../page";
import type { Rule, RuleContext, Visitor } from "../rule";
import { facetOr } from "../shared-causes";
import { isLaterPage, isUrlVariant, isVariant } from "../url-shapes";
import { eachIndexable, marked, overIndexable } from "../visit";

const CASES_PER_STEP = 10_000;
const ARCHIVE = /\/(tags?|category|author)\//;

/** Whether a page is meant to be read, such as an article, as opposed to a list of pages or products. */
const isProse = ({ type, url, signals }: Page): boolean =>
  type === "article" || (type === "other" && signals.links[2] < 3 && !isLaterPage(url) && !ARCHIVE.test(url));

export const wordsOf = ({ facts, signals }: Page): number => Math.max(facts.wordCount, signals.words);

function nearDuplicates({ site, limit, spill, report }: RuleContext): Visitor {
  const texts = new NearDuplicates(spill, site.urls.size);
  return {
    page(page) {
      const { id, signals, facts } = page;
      const isJudged =
        page.indexable && site.ranks.duplicateOf[id] === NO_URL && !isVariant(page) && !isLaterPage(page.url);
      if (isJudged && signals.sketch) texts.add(id, signals.sketch, facts.wordCount + 1);
    },
    async *work() {
      const mayPair = (a: number, b: number): boolean => !site.hreflang.names(a, b) && !site.hreflang.names(b, a);
      const { like, percent } = yield* texts.match(limit, mayPair);
      // A page resembles an earlier one, so that page's root is known by then.
      const roots = new Int32Array(like.length);
      for (let id = 0, reported = 0; id < like.length; id++) {
        roots[id] = like[id] === NO_URL ? id : roots[like[id]!]!;
        if (like[id] === NO_URL) continue;
        const root = site.urls.url(roots[id]!);
        const cause = facetOr(site, id, {
          key: `like ${root}`,
          title: `Merge or set apart the pages that resemble ${root}`,
        });
        const target = site.urls.url(like[id]!);
        report(id, { value: `about ${Math.min(99, percent[id]!)}% the same as ${target}`, target, cause });
        if (++reported % CASES_PER_STEP === 0) yield;
      }
    },
  };
}

export const content: Rule[] = [
  {
    id: "content-thin",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Page has little text",
    threshold: [200, "words"],
    why: "It may not say enough to answer a search. Home, legal, shop and index pages are not checked.",
    fix: ["Add what a reader would want to know, merge it into a fuller page, or make it noindex."],
    check: eachIndexable((page, { limit }) => isProse(page) && wordsOf(page) < limit && `${wordsOf(page)} words`),
  },
  {
    id: "content-duplicate",
    area: "content",
    severity: "medium",
    basis: google("crawling-indexing/canonicalization"),
    title: "Page is a copy of another",
    why: "Google lists only one of them, and it may not be the one that you want.",
    fix: ["Redirect the copy, or point its canonical at the original."],
    check: overIndexable(({ site, report }) => {
      const copies = new IdSet(site.urls.size);
      return {
        page(page) {
          if (page.indexable && site.indexable(site.ranks.duplicateOf[page.id]!) && !isVariant(page))
            copies.add(page.id);
        },
        end() {
          for (const id of copies) {
            const target = site.urls.url(site.ranks.duplicateOf[id]!);
            if (isUrlVariant(site.urls.url(id), target)) continue;
            const cause = facetOr(site, id, { key: `copy ${target}`, title: `Point the copies of ${target} at it` });
            report(id, { value: `the same text as ${target}`, target, cause });
          }
        },
      };
    }),
  },
  {
    id: "content-near-duplicate",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Page is nearly a copy of another",
    threshold: [90, "% similar"],
    why: "Pages that differ in a few words compete for the same searches, and Google may list only one.",
    fix: ["Merge them, or give each one enough content of its own."],
    check: overIndexable(nearDuplicates),
  },
  {
    id: "content-text-ratio",
    area: "content",
    severity: "info",
    basis: CONVENTION,
    title: "Little of the HTML is text",
    threshold: [10, "% of the HTML"],
    why: "It is no ranking signal, but it often points to inline scripts, styles or data that every visit downloads again.",
    fix: ["Move large inline scripts, styles and SVG into files that can be cached."],
    check: eachIndexable(
      ({ facts: { textRatio } }, { limit }) => textRatio * 100 < limit && `${(textRatio * 100).toFixed(1)}% is text`,
    ),
  },
  {
    id: "content-placeholder",
    area: "content",
    severity: "medium",
    basis: DEFECT,
    title: "Page shows placeholder text",
    why: "It looks unfinished to visitors and to search engines.",
    fix: ["Replace the text, or unpublish the page."],
    check: marked("placeholder"),
  },
  {
    id: "content-mojibake",
    area: "content",
    severity: "medium",
    basis: DEFECT,
    title: "Text is garbled by a wrong encoding",
    why: "Readers see nonsense in place of letters, and the words cannot be searched for.",
    fix: ["Store, send and declare the text as UTF-8, and repair what was converted twice."],
    check: marked("mojibake"),
  },
  {
    id: "content-dates-disagree",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Page gives two dates of publication",
    why: "Search engines may show the wrong one, or none.",
    fix: ["Take the meta tag and the structured data from the same field."],
    check: marked("datesDisagree"),
  },
];
