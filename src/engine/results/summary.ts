import { isUnreadDocument } from "../../analysis/unread-documents";
import { canonicalFaultsOf } from "../../audit/site-faults";
import type { AuditSummary } from "../../model/api";
import { type AuditReport, SEVERITIES } from "../../model/audit";
import { type Completeness, type Gap, judgeCompleteness } from "../../model/completeness";
import type { CutOff, Summary } from "../../model/export";
import { knownUrlLimit, LIMITS } from "../../model/limits";
import type { StoredCrawl } from "../../model/stored";
import { isUnvisited, type UrlIndex, type UrlState } from "../../model/urls";
import { counted, grouped } from "../../model/wording";
import type { CrawlRow } from "../../store/crawls";
import { wallAdvice } from "../advice";
import type { Checkpoint } from "../checkpoint";
import { emptyPageGaps, missingBrowserGaps } from "../rendering/empty-pages";
import { SOURCES } from "../sources";
import { skippedFamilies } from "./skipped";

/** What keeps pages out of a crawl, and the option that lifts it. */
const LIFTED_BY: Partial<Record<UrlState, string | null>> = {
  "max-pages": "maxPages",
  "max-depth": "maxDepth",
  "max-hosts": "maxHosts",
  "max-host-pages": "maxHostPages",
  "max-redirects": "maxRedirects",
  "outside-directory": "wholeSite",
  robots: "ignoreRobots",
  excluded: null,
  trap: null,
  frozen: null,
  "host-down": null,
  queued: null,
};
/** Links may hide behind these, even in a whole result. */
const HIDING: UrlState[] = ["outside-directory", "excluded", "frozen", "throttled", "challenged"];

type Tally = Partial<Record<UrlState, number>>;

/** The crawl's own pages by state. */
function tallyStates(urls: UrlIndex): Tally {
  const tally: Tally = {};
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    if ((urls.internal(id) && !urls.isResource(id)) || state === "max-hosts") tally[state] = (tally[state] ?? 0) + 1;
  }
  return tally;
}

const cutOffsOf = (tally: Tally): CutOff[] =>
  (Object.keys(LIFTED_BY) as UrlState[])
    .filter((reason) => tally[reason])
    .map((reason) => ({ reason, urls: tally[reason]!, option: LIFTED_BY[reason] ?? null }));

function completenessOf(urls: UrlIndex, tally: Tally, row: CrawlRow, checkpoint: Checkpoint): Completeness {
  const overflow: Gap = {
    cause: "cap",
    message: `${counted(checkpoint.dropped, "link")} could not be listed: this crawl knows at most ${grouped(knownUrlLimit(row.options.maxPages))} URLs, or as many as fit in ${LIMITS.knownUrlBytes / 2 ** 20} MB.`,
  };
  return judgeCompleteness({
    cutOff: cutOffsOf(tally),
    isCancelled: Boolean(row.cancelled),
    pageCap: checkpoint.isCapped ? row.options.maxPages : undefined,
    noticed: [
      ...(checkpoint.gaps ?? []),
      ...(tally["needs-javascript"]
        ? emptyPageGaps(urls, checkpoint.whyNoBrowser)
        : missingBrowserGaps(row.options, checkpoint.whyNoBrowser)),
      ...(checkpoint.dropped > 0 ? [overflow] : []),
    ],
  });
}

/** Whether the crawl saw every link of the site, so that a page without one is an orphan. */
export function hasWholeGraph(urls: UrlIndex, row: CrawlRow, checkpoint: Checkpoint): boolean {
  const tally = tallyStates(urls);
  const followedLinks = SOURCES[row.options.mode].followsLinks && !row.options.headOnly;
  return (
    followedLinks &&
    completenessOf(urls, tally, row, checkpoint).state === "whole" &&
    !HIDING.some((hiding) => tally[hiding])
  );
}

function unreadDocumentsNotice(urls: UrlIndex): string | false {
  let count = 0;
  for (let id = 0; id < urls.size; id++) if (isUnreadDocument(urls, id)) count++;
  const [them, were] = count === 1 ? ["it", "was"] : ["them", "were"];
  return (
    count > 0 &&
    `${counted(count, "document")} (PDF, Word, markdown or text) ${were} not read. To read ${them}, use \`documents\`.`
  );
}

function noticesOf(crawl: StoredCrawl, checkpoint: Checkpoint, tally: Tally, isLocal: boolean): string[] {
  const { urls, startId, shape, options } = crawl;
  const { namingHome } = canonicalFaultsOf(crawl);
  return [
    ...checkpoint.notices,
    namingHome > 0 &&
      `${grouped(namingHome)} of ${counted(shape.pages, "page")} name the home page as their canonical, so the sitemap leaves them out.`,
    !SOURCES[options.mode].isList && startId !== 0 && `The start URL moved to ${urls.url(startId)}`,
    shape.whollyNoindex &&
      `${shape.noindex < shape.pages ? "Nearly the" : "The"} whole site is noindex, as a staging site is. Its pages are in every export but the sitemap.`,
    tally.challenged && `A bot wall answered for ${counted(tally.challenged, "URL")}; ${wallAdvice(isLocal)}`,
    tally.throttled &&
      `The site still asked us to slow down for ${counted(tally.throttled, "URL")}; a longer \`delayMs\` may reach them.`,
    options.documents === undefined && !SOURCES[options.mode].isList && unreadDocumentsNotice(urls),
    ...checkpoint.closedHosts.slice(0, 5).map(([, why]) => `${why} Its remaining URLs were left unvisited.`),
  ].filter((notice) => typeof notice === "string");
}

export function summarise(crawl: StoredCrawl, row: CrawlRow, checkpoint: Checkpoint, isLocal: boolean): Summary {
  const { urls, shape, site } = crawl;
  const tally = tallyStates(urls);
  const [failures, statuses]: Record<string, number>[] = [{}, {}];
  let redirects = 0;
  for (let id = 0; id < urls.size; id++) {
    const [urlState, status] = [urls.state(id), urls.status(id)];
    if (urlState === "redirect") redirects++;
    if (isUnvisited(urlState)) continue;
    if (status) statuses![status] = (statuses![status] ?? 0) + 1;
    const cause = urlState === "error" ? `http-${status}` : urlState === "failed" ? urls.detail(id).cause : urlState;
    if (["error", "failed", "throttled", "challenged"].includes(urlState))
      failures![cause!] = (failures![cause!] ?? 0) + 1;
  }
  const completeness = completenessOf(urls, tally, row, checkpoint);
  return {
    id: row.id,
    startUrl: urls.url(crawl.startId),
    requestedUrl: row.url,
    mode: row.options.mode,
    startedAt: crawl.startedAt,
    finishedAt: new Date().toISOString(),
    durationMs: checkpoint.activeMs,
    totalPages: shape.listed,
    fetchedPages: shape.pages,
    knownUrls: urls.size,
    totalLinks: shape.rows?.links,
    totalImages: shape.rows?.images,
    totalRedirects: redirects,
    noindexPages: shape.noindex,
    duplicatePages: shape.duplicates,
    orphanPages: shape.orphans,
    unchangedPages: checkpoint.unchanged,
    usage: { requests: checkpoint.requests, bytesDownloaded: checkpoint.bytes, ...checkpoint.cost },
    completeness,
    truncated: completeness.state !== "whole",
    complete: crawl.complete,
    whollyNoindex: shape.whollyNoindex,
    usedSitemap: site.sitemaps.some((file) => file.entries > 0),
    cutOff: cutOffsOf(tally),
    failures: failures!,
    statuses: statuses!,
    depths: shape.depths,
    traps: site.traps,
    skipped: skippedFamilies(urls),
    notices: noticesOf(crawl, checkpoint, tally, isLocal),
  };
}

export const summariseAudit = ({ scores, findings, fixes }: AuditReport): AuditSummary => ({
  scores,
  bySeverity: Object.fromEntries(
    SEVERITIES.map((severity) => [severity, findings.filter((finding) => finding.severity === severity).length]),
  ) as AuditSummary["bySeverity"],
  topFixes: fixes.slice(0, 5).map(({ evidence: _, ...fix }) => fix),
});
