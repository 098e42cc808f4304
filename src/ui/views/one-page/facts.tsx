import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import { describeSitemapReason } from "../../../model/sitemap-reasons";
import type { OtherUrl } from "../../../tables/other-urls";
import type { ExportPage } from "../../../tables/pages";
import { STATE_NAMES } from "../../core/url-states";
import { moment, size } from "../../core/wording";
import { type Fact, Facts, Stats } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { UrlLink } from "../../parts/links";
import { Sentence } from "../../parts/sentence";
import type { CrawlProps } from "../run/props";
import { valueName } from "../tables/cells";

const SOURCES: Record<ExportPage["source"], string> = {
  BOTH: "Links and the sitemap",
  CRAWLED: "Crawling only",
  SITEMAP_ONLY: "The sitemap only",
};

export function PageStats({ page, isRanked }: { page: ExportPage; isRanked: boolean }): JSX.Element {
  return (
    <div class="card">
      <Stats
        of={[
          isRanked && ["Priority", page.priority.toFixed(1)],
          isRanked && ["PageRank", page.pageRank.toFixed(2)],
          isRanked && ["Depth", page.depth],
          ["Words", page.wordCount],
          ["Response", `${Math.round(page.responseMs)} ms`],
          ["Size", size(page.bytes)],
        ]}
      />
    </div>
  );
}

function schemaTypes({ schema }: ExportPage): string {
  const items = [...(schema?.jsonLd ?? []), ...(schema?.microdata ?? [])] as (Record<string, unknown> | null)[];
  const all = items.flatMap((item) => item?.["@graph"] ?? item) as typeof items;
  const types = all.flatMap((item) => item?.["@type"] ?? item?.type).filter((type) => typeof type === "string");
  return [...new Set(types.map((type) => type.replace(/.*\//, "")))].join(", ");
}

export function PageFacts({ crawl, page }: CrawlProps & { page: ExportPage }): JSX.Element {
  const { canonical, duplicateOf, alternates, metadata } = page;
  const link = (url: string): JSX.Element => <UrlLink crawl={crawl} url={url} />;
  const fields = Object.entries(page.fields ?? {}).map(
    ([name, values]): Fact => [`Field: ${name}`, values.join(", ") || null],
  );
  return (
    <Card title="Facts">
      <Facts
        of={[
          crawl.summary && ["Sitemap", <Sentence key="why" text={describeSitemapReason(page.sitemapReason)} />],
          !!page.pageType && ["Page type", valueName("pageType", page.pageType)],
          !page.mediaType.includes("html") && ["Media type", page.mediaType],
          !!page.pageCount && ["Pages in the file", page.pageCount],
          page.rendered && ["Read with", "A browser, which ran its scripts"],
          ["H1", page.h1],
          ["Canonical", page.isCanonical ? "The page itself" : canonical && link(canonical)],
          !!duplicateOf && ["Duplicate of", link(duplicateOf)],
          ["Robots", `${page.noindex ? "noindex" : "index"}, ${page.nofollow ? "nofollow" : "follow"}`],
          ["Language", page.language],
          alternates.length > 0 && [
            "Alternates",
            alternates.map(({ lang, url }) => (
              <p key={lang + url}>
                {lang} {link(url)}
              </p>
            )),
          ],
          ["Headings", `${page.h1Count} H1, ${page.h2Count} H2, ${page.h3Count} H3`],
          ["Images", page.imageCount],
          ["Text to HTML", `${Math.round(page.textRatio * 100)}%`],
          ["Structured data", schemaTypes(page) || null],
          !!metadata?.author && ["Author", metadata.author],
          ["Last modified", page.lastmod && moment(page.lastmod, false)],
          crawl.summary && ["Known from", SOURCES[page.source]],
          crawl.summary && ["Changes", capitalised(page.changefreq)],
          crawl.summary && ["Quality score", String(page.qualityScore)],
          page.items !== undefined && ["Items", page.items.length],
          ...fields,
        ]}
      />
    </Card>
  );
}

export function OtherFacts({ crawl, row }: CrawlProps & { row: OtherUrl }): JSX.Element {
  return (
    <Card title="Facts">
      <Facts
        of={[
          ["Outcome", STATE_NAMES[row.reason]],
          !!row.cause && ["Cause", row.cause],
          !!row.note && ["Note", row.note],
          ["Kind", capitalised(row.kind)],
          !!row.foundOn && ["Found on", <UrlLink key="url" crawl={crawl} url={row.foundOn} />],
          !!row.contentType && ["Type", row.contentType],
          row.bytes !== undefined && ["Size", size(row.bytes)],
          !!row.cacheControl && ["Cache-Control", row.cacheControl],
        ]}
      />
    </Card>
  );
}
