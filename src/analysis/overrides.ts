import type { PublicOptions } from "../model/options";
import { PAGE_TYPES, type PageType } from "../model/page-types";
import { Problem } from "../model/problem";
import { compilePattern, type Matcher } from "../web/pattern";

async function readCorrection(entry: string): Promise<[PageType, Matcher]> {
  const [, name, pattern] = /^([^:=]*)[:=]?(.*)$/s.exec(entry)!;
  const type = PAGE_TYPES.find((known) => known === name!.trim().toLowerCase());
  if (type && pattern) return [type, await compilePattern(pattern)];
  throw new Problem(
    "invalid",
    `"${entry.slice(0, 100)}" is not a page type and a pattern, such as category:/brands/. The types are ${PAGE_TYPES.join(", ")}.`,
  );
}

/** What the user's patterns say about a URL. */
export interface Overrides {
  /** The first pattern that matches wins. */
  type(url: string): PageType | undefined;
  /** `sitemapExclude` wins where both match. */
  sitemap(url: string): "included" | "excluded" | undefined;
}

/** Throws a `Problem` for an unknown type or a bad pattern. A crawl that an earlier version began lacks these options. */
export async function readOverrides({
  pageTypes = [],
  sitemapInclude = [],
  sitemapExclude = [],
}: Partial<PublicOptions>): Promise<Overrides> {
  const corrections = await Promise.all(pageTypes.map(readCorrection));
  const included = await Promise.all(sitemapInclude.map(compilePattern));
  const excluded = await Promise.all(sitemapExclude.map(compilePattern));
  return {
    type: (url) => corrections.find(([, matches]) => matches(url))?.[0],
    sitemap(url) {
      if (excluded.some((matches) => matches(url))) return "excluded";
      return included.some((matches) => matches(url)) ? "included" : undefined;
    },
  };
}
