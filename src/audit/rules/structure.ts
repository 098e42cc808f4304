import { FLAG, NO_DEPTH } from "../../model/ranks";
import { CONVENTION } from "../basis";
import { NOT_WHOLLY_NOFOLLOW, NOT_WHOLLY_NOINDEX, WHOLE_GRAPH } from "../needs";
import type { Check, Rule } from "../rule";
import { nofollowCause } from "../shared-causes";
import type { Site } from "../site";
import { isLaterPage } from "../url-shapes";
import { eachIndexable } from "../visit";
import { CRAWLABLE } from "./links";

type InlinkProblem = "orphan" | "nofollow" | "isolated" | "unindexable" | "weak";

/** The most serious problem with the links to a page, so that a page gets only one of these findings. */
function inlinkProblemOf(site: Site, id: number): InlinkProblem | null {
  const { depth, inlinks, followedInlinks } = site.ranks;
  if (depth[id] === 0) return null;
  if (inlinks[id] === 0) return site.hreflang.of(id).length > 1 ? null : "orphan";
  // Staging sites say "noindex, nofollow" on every page.
  if (site.whollyNoindex && followedInlinks[id] === 0) return inlinks[id] === 1 ? "weak" : null;
  if (followedInlinks[id] === 0) return "nofollow";
  if (!site.has(id, FLAG.followable)) return "isolated";
  if (!site.has(id, FLAG.indexableInlink) && !site.canonicalsNameOtherHost) return "unindexable";
  return inlinks[id] === 1 ? "weak" : null;
}

const hasInlinkProblem = (problem: InlinkProblem, value: string): Check =>
  eachIndexable(({ id }, { site }) => inlinkProblemOf(site, id) === problem && value);

export const structure: Rule[] = [
  {
    id: "page-dead-end",
    area: "crawlability",
    severity: "low",
    basis: CONVENTION,
    title: "Page links to no other page",
    why: "Visitors who land here have nowhere to go.",
    fix: ["Add the site's navigation, or links to related pages."],
    check: eachIndexable(
      ({ id, edges, type }, { site }) =>
        site.pageCount > 1 &&
        type !== "checkout" &&
        site.crawl.options.mode === "links" &&
        !edges.some((edge) => edge >>> 1 !== id && site.urls.internal(edge >>> 1)) &&
        "no internal links",
    ),
  },
  {
    id: "page-orphan",
    area: "crawlability",
    severity: "medium",
    basis: CRAWLABLE,
    title: "No page links here",
    needs: [WHOLE_GRAPH],
    why: "Visitors cannot find it, and search engines take it to be unimportant.",
    fix: ["Link to it from a related page, or retire it."],
    check: eachIndexable(
      ({ id }, { site }) =>
        inlinkProblemOf(site, id) === "orphan" &&
        `known only from the ${site.has(id, FLAG.inSitemap) ? "sitemap" : site.urls.origin(id)}`,
    ),
  },
  {
    id: "page-isolated",
    area: "crawlability",
    severity: "medium",
    basis: CONVENTION,
    title: "No path leads here from the start page",
    needs: [WHOLE_GRAPH],
    needsToPass: NOT_WHOLLY_NOFOLLOW,
    why: "Only pages that are themselves cut off link to it.",
    fix: ["Link to this group of pages from the rest of the site."],
    check: hasInlinkProblem("isolated", "linked only from pages that cannot be reached"),
  },
  {
    id: "page-weakly-linked",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Only one page links here",
    needs: [WHOLE_GRAPH],
    why: "The page gets little ranking value, and removing that one link would make it an orphan.",
    fix: ["If it matters, link to it from related pages."],
    check: hasInlinkProblem("weak", "1 incoming link"),
  },
  {
    id: "page-deep",
    area: "crawlability",
    severity: "low",
    basis: CONVENTION,
    title: "Page is many clicks from the start",
    threshold: [4, "clicks"],
    needs: [WHOLE_GRAPH],
    why: "Deep pages are visited less, by people and by crawlers.",
    fix: ["Link to it from a hub or category page nearer the top."],
    check: eachIndexable(
      ({ id, url }, { site: { ranks }, limit }) =>
        ranks.depth[id] !== NO_DEPTH && ranks.depth[id]! > limit && !isLaterPage(url) && `${ranks.depth[id]} clicks`,
    ),
  },
  {
    id: "inlinks-nofollow-only",
    area: "crawlability",
    severity: "medium",
    basis: CONVENTION,
    title: "All links to this page are nofollow",
    needs: [WHOLE_GRAPH],
    needsToPass: NOT_WHOLLY_NOFOLLOW,
    why: "It is indexable, but the site tells crawlers not to go there.",
    fix: ["Link to it without nofollow, or make it noindex."],
    check: eachIndexable(
      ({ id }, { site }) =>
        inlinkProblemOf(site, id) === "nofollow" && {
          value: `${site.ranks.inlinks[id]} nofollow, none followed`,
          cause: nofollowCause(site, id),
        },
    ),
  },
  {
    id: "inlinks-nonindexable-only",
    area: "crawlability",
    severity: "low",
    basis: CONVENTION,
    title: "Only unindexable pages link here",
    needs: [WHOLE_GRAPH],
    needsToPass: NOT_WHOLLY_NOINDEX,
    why: "Search engines visit such pages seldom, and in time stop following their links.",
    fix: ["Link to it from an indexable page."],
    check: hasInlinkProblem("unindexable", "every page that links here is noindex or canonicalised"),
  },
];
