import { AREAS, type Finding, type Scores } from "../../model/audit";
import type { ComparedCrawl, Comparison } from "../../model/compare";
import type { Job } from "../../model/stored";
import { counted } from "../../model/wording";
import type { ExportSource } from "../../tables/source";
import { type Comparable, SEEN } from "./facts";
import { type FindingListener, findingChanges, SideFindings } from "./findings";
import { mutesOf } from "./mutes";
import { PageComparer } from "./pages";
import { type SettingsChange, settingsChange } from "./settings";
import { type Counterpart, Side } from "./side";
import { CompareTable, hashedRowsOf, NO_ROW, skimmedRowsOf } from "./table";

const PASSES = 4;

function described({ summary, audit }: ExportSource): ComparedCrawl {
  const { id, startUrl, startedAt, fetchedPages, truncated, completeness } = summary;
  return { id, startUrl, startedAt, pages: fetchedPages, truncated, completeness, scores: audit?.scores ?? null };
}

/** The change in each score. It is null where different settings affect one of the score's findings (`skewed`). */
function scoreChange(before: Scores | undefined, after: Scores | undefined, skewed: Finding[]): Scores {
  const change = (from?: number | null, to?: number | null): number | null =>
    from == null || to == null ? null : Math.round((to - from) * 10) / 10;
  const areas = AREAS.map((area) => [
    area,
    skewed.some((finding) => finding.area === area) ? null : change(before?.areas[area], after?.areas[area]),
  ]);
  return { overall: skewed.length ? null : change(before?.overall, after?.overall), areas: Object.fromEntries(areas) };
}

const named = (rules: string[]): string => rules.slice(0, 10).join(", ") + (rules.length > 10 ? ", …" : "");

function settingsNotices({ retuned, skewed }: SettingsChange): string[] {
  const [rules, scored] = [named(retuned), named([...new Set(skewed.map(({ rule }) => rule))])];
  return [
    rules && `The two audits had different thresholds for these rules, so they were not compared: ${rules}.`,
    scored && `The scores that these rules count in were not compared, since their settings differ: ${scored}.`,
  ].filter(Boolean);
}

const brokenNotice = (crawl: "earlier" | "later", { summary }: ExportSource): string[] =>
  summary.completeness.state === "broken" ? [`The ${crawl} crawl broke off, so this comparison is partial.`] : [];

const stagingNotice = (crawl: "earlier" | "later", { isStaging }: CompareTable): string[] =>
  isStaging ? [`The ${crawl} site is wholly noindex and that rule is muted, so noindex was not compared.`] : [];

function noticesOf(crawl: "earlier" | "later", missedPages: number, missedRules: string[]): string[] {
  const pages = counted(missedPages, "page");
  const rules = named(missedRules);
  return [
    missedPages ? `The ${crawl} crawl did not reach ${pages} of the other, so nothing there was compared.` : "",
    rules && `The ${crawl} crawl muted or did not measure these rules, so they were not compared: ${rules}.`,
  ].filter(Boolean);
}

/**
 * Whether a page was audited only because its whole site is noindex. On such a staging site every page counts as
 * indexable, even one that is noindex in production too and so was skipped there.
 */
function isAuditedOnlyAsStaging({ own, other, partners }: Side, at: number): boolean {
  const isStaging = own.source.summary.whollyNoindex && !other.source.summary.whollyNoindex;
  return isStaging && partners[at] !== NO_ROW && other.indexability(partners[at]!) === "noindex";
}

/** Whether the other audit's content rules skipped this page because it was not indexable in that crawl. */
function leftTheAudit(side: Side, at: number): boolean {
  if (isAuditedOnlyAsStaging(side, at)) return true;
  const { own, other, partners } = side;
  const partner = partners[at]!;
  if (partner === NO_ROW || other.seen(partner) !== SEEN.page || own.indexability(at) === "noindex") return false;
  const is = other.indexability(partner);
  if (is === "noindex") return !other.source.summary.whollyNoindex;
  return is === "canonicalised" && own.differs(at, "canonical", other, partner);
}

/** Whether the other audit could not read this page, so that none of its rules looked at it. */
const wasLeftOut = ({ other, partners }: Side, at: number): boolean =>
  partners[at] !== NO_ROW && other.fails(partners[at]!, "crawl-unreadable");

/** Whether the page no longer exists. Its findings are gone too, but they do not count as fixed. */
const hasGone = ({ own }: Side, at: number, counterpart: Counterpart): boolean =>
  own.seen(at) === SEEN.page && (counterpart === "absent" || counterpart === SEEN.noPage);

async function* pass<R>(
  source: ExportSource,
  rows: AsyncIterable<R[]>,
  index: number,
  visit: (row: R, at: number) => void,
): Job<void> {
  let at = 0;
  for await (const batch of rows) {
    for (const row of batch) visit(row, at++);
    yield (index + Math.min(1, at / (source.summary.knownUrls || 1))) / PASSES;
  }
}

const mutesSiteNoindex = ({ audit }: ExportSource): boolean => audit?.muted.includes("noindex-sitewide") ?? false;

/** Reads a crawl into a table of hashes. A wholly noindex site counts as staging if either audit mutes that finding. */
export async function* tableOf(source: Comparable, other: Comparable | null, passIndex: number): Job<CompareTable> {
  const isMuted = mutesSiteNoindex(source) || (other !== null && mutesSiteNoindex(other));
  const table = new CompareTable(source, source.summary.whollyNoindex && isMuted);
  yield* pass(source, hashedRowsOf(source), passIndex, (row) => table.add(row));
  table.seal();
  return table;
}

/** What changed between two crawls, by path. Each is read for its hashes, and then the pages that differ are read again. */
export async function* compareCrawls(before: Comparable, after: Comparable): Job<Comparison> {
  return yield* compareTables(yield* tableOf(before, after, 0), yield* tableOf(after, before, 1));
}

/**
 * Goes through both crawls a second time, and lists their differences. The result lists only the first URLs of each new
 * finding, but `onNewFinding` is called for all of them.
 */
export async function* compareTables(
  beforeTable: CompareTable,
  afterTable: CompareTable,
  onNewFinding?: FindingListener,
): Job<Comparison> {
  const [before, after] = [beforeTable.source, afterTable.source];
  const [earlier, later] = [new Side(beforeTable, afterTable), new Side(afterTable, beforeTable)];
  const settings = settingsChange(before.audit, after.audit);
  const earlierFindings = new SideFindings(earlier, await mutesOf(after.audit), settings.retuned, "earlier");
  const laterFindings = new SideFindings(later, await mutesOf(before.audit), settings.retuned, "later", onNewFinding);
  const pages = new PageComparer(later);
  const laterRows = skimmedRowsOf(after, (at) => !pages.isUnchanged(at));
  yield* pass(after, laterRows, 2, (row, at) => {
    const counterpart = "isOutline" in row ? SEEN.page : later.counterpart(row, at);
    if ("isOutline" in row) pages.countUnchanged();
    else pages.later(row, at, counterpart);
    laterFindings.add(row, at, counterpart, isAuditedOnlyAsStaging(later, at) || wasLeftOut(later, at));
  });
  const earlierRows = skimmedRowsOf(before, (at) => !earlier.hasPageThere(at) || pages.awaits(at));
  yield* pass(before, earlierRows, 3, (row, at) => {
    const counterpart = "isOutline" in row ? SEEN.page : earlier.counterpart(row, at);
    if (!("isOutline" in row)) pages.earlier(row, at, counterpart);
    const isUnaudited = leftTheAudit(earlier, at) || wasLeftOut(earlier, at) || hasGone(earlier, at, counterpart);
    earlierFindings.add(row, at, counterpart, isUnaudited);
  });
  const { onlyBefore, onlyAfter } = pages.result.notCompared;
  return {
    before: described(before),
    after: described(after),
    scoreChange: scoreChange(before.audit?.scores, after.audit?.scores, settings.skewed),
    ...pages.result,
    findings: findingChanges(earlierFindings, laterFindings),
    notices: [
      ...brokenNotice("earlier", before),
      ...brokenNotice("later", after),
      ...stagingNotice("earlier", beforeTable),
      ...stagingNotice("later", afterTable),
      ...noticesOf("earlier", onlyAfter.count, laterFindings.uncompared),
      ...noticesOf("later", onlyBefore.count, earlierFindings.uncompared),
      ...settingsNotices(settings),
    ],
  };
}
