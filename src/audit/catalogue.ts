import type { RuleInfo } from "../model/audit";
import type { Rule } from "./rule";
import { accessibility } from "./rules/accessibility";
import { ai } from "./rules/ai";
import { canonicalTargets } from "./rules/canonical-targets";
import { canonicals } from "./rules/canonicals";
import { content } from "./rules/content";
import { crawlState } from "./rules/crawl-state";
import { delivery } from "./rules/delivery";
import { descriptions } from "./rules/descriptions";
import { directives } from "./rules/directives";
import { headings } from "./rules/headings";
import { hreflang } from "./rules/hreflang";
import { images } from "./rules/images";
import { javascript } from "./rules/javascript";
import { links } from "./rules/links";
import { markup } from "./rules/markup";
import { pagespeed } from "./rules/pagespeed";
import { pagination } from "./rules/pagination";
import { paidSearch } from "./rules/paid-search";
import { redirects } from "./rules/redirects";
import { responses } from "./rules/responses";
import { robots } from "./rules/robots";
import { security } from "./rules/security";
import { shops } from "./rules/shops";
import { sitemaps } from "./rules/sitemaps";
import { social } from "./rules/social";
import { structure } from "./rules/structure";
import { structuredData } from "./rules/structured-data";
import { titles } from "./rules/titles";
import { tracking } from "./rules/tracking";
import { urls } from "./rules/urls";

/** The rules under their headings in the manual. */
export const TOPICS: Record<string, Rule[]> = {
  "Crawl state": crawlState,
  Responses: responses,
  Redirects: redirects,
  "robots.txt": robots,
  "Robots directives": directives,
  Canonicals: [...canonicals, ...canonicalTargets],
  Sitemaps: sitemaps,
  "Titles and descriptions": [...titles, ...descriptions],
  Headings: headings,
  Content: content,
  JavaScript: javascript,
  Links: links,
  "Site structure": structure,
  Pagination: pagination,
  URLs: urls,
  hreflang,
  "Images and files": images,
  "Structured data": structuredData,
  "Link previews": social,
  Markup: markup,
  Accessibility: accessibility,
  Security: security,
  Delivery: delivery,
  "AI readiness": ai,
  Shops: shops,
  Tracking: tracking,
  "Paid search": paidSearch,
  "PageSpeed Insights": pagespeed,
};

export const RULES: Rule[] = Object.values(TOPICS).flat();

export function describeRule({ id, area, severity, basis, title, why, fix, threshold }: Rule): RuleInfo {
  const limit = threshold ? { value: threshold[0], unit: threshold[1] } : null;
  return { id, area, severity, basis: basis.kind, source: basis.source, title, why, fix, threshold: limit };
}
