import { STATE_WORDING } from "../../model/url-wording";
import { NO_URL, type UrlState } from "../../model/urls";
import { counted } from "../../model/wording";
import { describeCause } from "../../web/fetch-failure";
import { CONVENTION, DEFECT } from "../basis";
import { FETCHED_URLS, PAGES } from "../needs";
import type { Check, Rule } from "../rule";
import { eachUrl, wholeSite } from "../visit";

const inState = (state: UrlState, otherwise: string): Check =>
  eachUrl(
    (id, { site: { urls } }) => urls.state(id) === state && urls.internal(id) && (urls.detail(id).note ?? otherwise),
  );

const unreadPages = eachUrl((id, { site: { urls } }) => {
  if (urls.state(id) !== "failed") return false;
  const { cause, note } = urls.detail(id);
  return (cause === "unreadable" || cause === "too-heavy") && (note ?? describeCause(cause));
});

export const crawlState: Rule[] = [
  {
    id: "crawl-challenged",
    area: "crawlability",
    severity: "info",
    basis: DEFECT,
    title: "A bot wall turned the crawler away",
    why: "These pages were not audited. They are not broken, but other crawlers may meet the same wall.",
    fix: [
      "Allow the crawler's User-Agent or address in the firewall, and crawl again.",
      "Check in Search Console that Googlebot gets through.",
    ],
    check: inState("challenged", "a bot challenge"),
  },
  {
    id: "crawl-rate-limited",
    area: "crawlability",
    severity: "info",
    basis: DEFECT,
    title: "The site kept throttling the crawler",
    why: "These pages were not audited. They are not broken.",
    fix: ["Crawl again with a longer delay, or allow the crawler a higher rate."],
    check: inState("throttled", "still throttled after backing off"),
  },
  {
    id: "crawl-unreadable",
    area: "crawlability",
    severity: "info",
    basis: DEFECT,
    title: "Sitewalk could not read the page",
    needsToPass: FETCHED_URLS,
    why: "These pages were not audited. They may be fine: Sitewalk has limits, and cannot read a scanned or locked document.",
    fix: [
      "Open the URL in a browser. If a document is a scan, locked or damaged, publish one whose text can be selected.",
      "For any other page, report its URL and the evidence as a bug in Sitewalk.",
    ],
    check: (run) => ({ ...unreadPages(run), leftOut: run.report }),
  },
  {
    id: "crawl-incomplete",
    area: "crawlability",
    severity: "info",
    basis: DEFECT,
    title: "The crawl left pages unvisited",
    why: "The findings cover only part of the site, and checks for missing links cannot run.",
    fix: ["Crawl again with a higher limit; --max-pages 0 lifts the page limit."],
    check: wholeSite(({ site: { urls } }) => {
      const left = new Map<string, number>();
      for (let id = 0; id < urls.size; id++) {
        const limit = STATE_WORDING[urls.state(id)].cutOffBy;
        if (limit && urls.internal(id)) left.set(limit, (left.get(limit) ?? 0) + 1);
      }
      return [...left].map(([limit, count]) => `${counted(count, "URL")} cut off by ${limit}`).join("; ");
    }),
  },
  {
    id: "crawl-trap",
    area: "crawlability",
    severity: "medium",
    basis: CONVENTION,
    title: "The site makes endless URLs",
    needsToPass: PAGES,
    why: "Calendars, ever-growing paths and endless pagination use up a search engine's crawl budget before it reaches real pages.",
    fix: [
      "Stop linking to the endless URLs, or answer 404 past the last real one.",
      "Otherwise disallow the pattern in robots.txt.",
    ],
    check: ({ site, report }) => ({
      end() {
        const facets = site.facets.real().map((facet) => new URL(facet.path).pathname);
        for (const { kind, pattern, urls } of site.crawl.site.traps) {
          // Session ids and faceted navigation have rules of their own.
          if (kind === "session-id" || (kind === "facets" && facets.some((path) => pattern.includes(path)))) continue;
          report(NO_URL, {
            url: site.startUrl,
            value: `${kind}: ${pattern} (${counted(urls, "URL")} left out)`,
            sitewide: true,
          });
        }
      },
    }),
  },
  {
    id: "crawl-js-shell",
    area: "crawlability",
    severity: "medium",
    basis: CONVENTION,
    title: "Page is empty without JavaScript",
    why: "Google renders it later, but most other crawlers, AI ones included, see nothing. Its content was not audited.",
    fix: ["Render the page on the server or at build time."],
    check: inState("needs-javascript", "an app container and scripts, but almost no text"),
  },
];
