import { Problem } from "../../model/problem";
import { seedScopeOnly } from "./seeds";
import { readSitemaps } from "./sitemap-files";
import type { Source } from "./source";

/** Visits the pages that the site's sitemaps list. The start URL may itself be a sitemap. */
export const sitemapSource: Source = {
  followsLinks: false,
  isList: false,
  seed: seedScopeOnly,
  discover: (tools) => readSitemaps(tools, { isOnlySource: true }),

  whyEmpty(startUrl, { sitemaps }) {
    const fault = sitemaps.find((file) => file.declared && file.error);
    const cause = fault ? `${fault.url} gave no URLs (${fault.error})` : `No sitemap lists pages of ${startUrl}`;
    return new Problem("no-pages", `${cause}; crawl it by its links instead.`);
  },
};
