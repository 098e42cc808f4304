import { isToolPage } from "../../model/page-types";
import { NO_URL } from "../../model/urls";
import { isCanonical, parseLinkHeader } from "../../page/facts";
import { isAbsolute } from "../../page/signals/head";
import { hostOf, resolveUrl } from "../../web/url";
import { CONVENTION, DEFECT, google } from "../basis";
import { type CanonicalKind, canonicalKind } from "../canonical-target";
import { IdSet } from "../id-set";
import { CANONICALS_ON_SITE, NOT_WHOLLY_NOINDEX, PAGES } from "../needs";
import type { Page } from "../page";
import type { Check, Rule, RuleContext, Visitor } from "../rule";
import { EARLY_HEAD, LATER_PAGES, namedCause, targetCause } from "../shared-causes";
import { eachIndexable, eachPage, markedAnywhere, markOf, overPages } from "../visit";

const CANONICALS = google("crawling-indexing/consolidate-duplicate-urls");
const ABOUT_TARGET: CanonicalKind[] = ["error", "redirect", "blocked", "noindex"];

const headCanonicals = ({ signals }: Page): string[] => signals.canonicals ?? [];

/** Every canonical that a page declares, in its head and its Link header, where there is more than one. */
function declared(page: Page): string[] {
  const { link } = page.response.headers;
  const sent = link?.includes("canonical")
    ? parseLinkHeader(link).filter(({ parameters }) => isCanonical(parameters))
    : [];
  if (sent.length === 0 && headCanonicals(page).length < 2) return [];
  // The first canonical comes from the facts, where it was resolved against the page's <base>.
  const hrefs = [page.facts.canonical ?? "", ...headCanonicals(page).slice(1), ...sent.map(({ href }) => href)];
  return [...new Set(hrefs.flatMap((href) => resolveUrl(href, page.url) ?? []))];
}

export function canonicalIs(kind: CanonicalKind): Check {
  const check = eachPage((page, { site }) => {
    if (canonicalKind(page, site) !== kind) return false;
    const target = page.facts.canonical!;
    const id = site.ranks.canonical[page.id]!;
    const value = site.failure(id) ? `names ${target}, which ${site.failure(id)}` : `names ${target}`;
    const cause = id !== NO_URL && ABOUT_TARGET.includes(kind) ? namedCause(site, id) : undefined;
    return { value, target, cause: kind === "first-page" ? LATER_PAGES : cause };
  });
  return Object.assign(check, { needs: [PAGES, CANONICALS_ON_SITE] });
}

function namesDifferentPage({ site, report }: RuleContext): Visitor {
  const { urls, copies, ranks } = site;
  const candidates = new IdSet(urls.size);
  return {
    page(page) {
      const { id, url, type, facts } = page;
      if (canonicalKind(page, site) !== "elsewhere" || site.noindex(id) || site.isView(id) || isToolPage(type)) return;
      // A variant or a filter adds parameters to its canonical, and may well have a title of its own.
      if (!url.startsWith(facts.canonical!) || !/^[?&]/.test(url.slice(facts.canonical!.length))) candidates.add(id);
    },
    end() {
      for (const id of candidates) {
        const original = copies.original(id);
        if (original === NO_URL || copies.isFaithful(id) || ranks.duplicateOf[id] === original) continue;
        const cause = {
          ...targetCause(site, id),
          title: `Make the canonical of ${urls.url(id)} name that page itself`,
        };
        report(id, {
          cause,
          value: `names ${urls.url(original)}, which has another title and headline`,
          target: urls.url(original),
        });
      }
    },
  };
}

export const canonicals: Rule[] = [
  {
    id: "canonical-missing",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Page has no canonical",
    why: "When the page is reached with parameters or another spelling, Google has to pick the URL to show.",
    fix: ["Add a canonical link that names the page's own full URL."],
    check: eachIndexable(
      ({ facts, signals: { marks } }) =>
        !facts.canonical &&
        !marks.canonicalLate &&
        !marks.canonicalAttributes &&
        !marks.canonicalInvalid &&
        "no canonical in the head or the Link header",
    ),
  },
  {
    id: "canonical-elsewhere",
    area: "seo",
    severity: "info",
    basis: CANONICALS,
    title: "Canonical names another page",
    why: "This page asks search engines to list the other page instead of it.",
    fix: ["If it has content of its own, make the canonical name the page itself."],
    check: canonicalIs("elsewhere"),
  },
  {
    id: "canonical-to-different",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonical names a page that is no copy",
    why: "The page has its own title and headline, but asks search engines to list another page instead of it.",
    fix: ["Make the canonical name the page itself."],
    needs: [CANONICALS_ON_SITE],
    check: overPages(namesDifferentPage),
  },
  {
    id: "canonical-multiple",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Canonical is declared twice",
    why: "They agree today, but two sources tend to drift apart.",
    fix: ["Let only one theme or plugin write the canonical."],
    check: eachPage(
      (page) =>
        headCanonicals(page).length > 1 &&
        declared(page).length === 1 &&
        `${headCanonicals(page).length} times: ${page.facts.canonical}`,
    ),
  },
  {
    id: "canonical-conflict",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonicals name different URLs",
    why: "Google is then likely to ignore them all.",
    fix: ["Keep one canonical, in the head or in the Link header."],
    check: eachPage((page) => declared(page).length > 1 && declared(page).join(" and ")),
  },
  {
    id: "canonical-outside-head",
    area: "seo",
    severity: "medium",
    basis: CANONICALS,
    title: "Canonical is outside the head",
    why: "Google accepts a canonical link only in the head.",
    fix: ["Move it into the head, before any element that does not belong there."],
    check: eachPage((page) => {
      const value = markOf(page, "canonicalLate");
      return value && { value, cause: value.startsWith("after") ? EARLY_HEAD : undefined };
    }),
  },
  {
    id: "canonical-relative",
    area: "seo",
    severity: "low",
    basis: CANONICALS,
    title: "Canonical is relative",
    why: "On a staging host or a copy of the site, it names that host too.",
    fix: ["Write the full URL, with its scheme and host."],
    check: eachPage((page) => headCanonicals(page).find((href) => !isAbsolute(href))),
  },
  {
    id: "canonical-invalid",
    area: "seo",
    severity: "medium",
    basis: DEFECT,
    title: "Canonical is not a web address",
    why: "Search engines cannot use it.",
    fix: ["Write the page's full http or https URL."],
    check: markedAnywhere("canonicalInvalid"),
  },
  {
    id: "canonical-fragment",
    area: "seo",
    severity: "low",
    basis: CANONICALS,
    title: "Canonical has a fragment",
    why: "Google does not support fragments in canonicals.",
    fix: ["Remove the # and what follows it."],
    check: eachPage((page) => headCanonicals(page).find((href) => href.includes("#"))),
  },
  {
    id: "canonical-attributes",
    area: "seo",
    severity: "medium",
    basis: CANONICALS,
    title: "Canonical has attributes that void it",
    why: "Google does not use a canonical link that has hreflang, lang, media or type.",
    fix: ['Keep only rel and href, and put alternates in rel="alternate" links.'],
    check: markedAnywhere("canonicalAttributes"),
  },
  {
    id: "canonical-to-error",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonical names a broken URL",
    why: "The page asks search engines to list a URL that cannot be indexed.",
    fix: ["Name a page that answers 200, usually the page itself."],
    check: canonicalIs("error"),
  },
  {
    id: "canonical-to-redirect",
    area: "seo",
    severity: "medium",
    basis: CANONICALS,
    title: "Canonical names a redirect",
    why: "The canonical and the redirect disagree about which URL is the real one.",
    fix: ["Name the URL at which the redirect ends."],
    check: canonicalIs("redirect"),
  },
  {
    id: "canonical-to-noindex",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonical names a noindex page",
    needsToPass: NOT_WHOLLY_NOINDEX,
    why: "Neither page is likely to be listed.",
    fix: ["Remove the target's noindex, or name another page."],
    check: canonicalIs("noindex"),
  },
  {
    id: "canonical-to-blocked",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonical names a disallowed URL",
    why: "Google cannot read the page that it is asked to prefer.",
    fix: ["Allow the target in robots.txt, or name another page."],
    check: canonicalIs("blocked"),
  },
  {
    id: "canonical-chain",
    area: "seo",
    severity: "medium",
    basis: CONVENTION,
    title: "Canonical's target names a third URL",
    why: "Search engines may not follow the chain to its end.",
    fix: ["Name the last URL directly."],
    check: canonicalIs("chain"),
  },
  {
    id: "canonical-loop",
    area: "seo",
    severity: "high",
    basis: DEFECT,
    title: "Canonicals name each other",
    why: "No page in the loop names itself, so search engines cannot tell which one to list.",
    fix: ["Choose one page, and name it on all of them."],
    check: canonicalIs("loop"),
  },
  {
    id: "canonical-to-http",
    area: "seo",
    severity: "high",
    basis: CANONICALS,
    title: "Canonical names the http version",
    why: "It asks search engines to prefer the insecure URL.",
    fix: ["Change the site's base URL to https."],
    check: canonicalIs("http"),
  },
  {
    id: "canonical-external",
    area: "seo",
    severity: "medium",
    basis: CONVENTION,
    title: "Canonical names another host",
    why: "The page asks search engines to list another site's page, which is right only for a copy. If all canonicals do so, this is critical, and the rest of this audit treats the pages as indexable.",
    fix: [
      "Set the site's base URL to its public address.",
      "Keep the canonical only on content that first appeared on the other site.",
    ],
    check: overPages((run) => {
      if (!run.site.canonicalsNameOtherHost) return canonicalIs("external")(run);
      let isReported = false;
      return eachPage((page, { site }) => {
        if (isReported || canonicalKind(page, site) !== "external") return false;
        isReported = true;
        return {
          value: `the site's canonicals name ${hostOf(page.facts.canonical!)}`,
          target: page.facts.canonical!,
          sitewide: true,
          severity: "critical",
        };
      })(run);
    }),
  },
  {
    id: "canonical-to-home",
    area: "seo",
    severity: "medium",
    basis: CONVENTION,
    title: "Inner page names the home page as its canonical",
    why: "This is usually a fixed value in a template, and it can take the page out of search.",
    fix: ["Make each page's canonical name that page."],
    check: canonicalIs("home"),
  },
  {
    id: "canonical-form-drift",
    area: "seo",
    severity: "medium",
    basis: CONVENTION,
    title: "Canonical uses the site's other host name",
    why: "Some pages then rank under www and others without it.",
    fix: ["Build every canonical from one base URL."],
    check: canonicalIs("drift"),
  },
];
