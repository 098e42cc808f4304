import { seedGivenUrls } from "./seeds";
import { readSitemaps } from "./sitemap-files";
import type { Source } from "./source";

/** Follows links from the start, and then adds the pages that only the site's sitemaps name. */
export const linksSource: Source = {
  followsLinks: true,
  isList: false,
  seed: (startUrl, { frontier, spec }) => seedGivenUrls(frontier, startUrl, spec.options, "start"),

  async discover(tools) {
    const { site, robots, frontier, checkpoint, spec } = tools;
    // The audit and the sitemaps need robots.txt even where it is not obeyed.
    site.robots ??= (await robots.load(frontier.urls.requestUrl(checkpoint.startId))).file;
    if (!spec.options.ignoreSitemaps) await readSitemaps(tools, { isOnlySource: false });
  },
};
