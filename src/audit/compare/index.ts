import { AREAS, type Finding, type Scores } from "../../model/audit";
import type { ComparedCrawl, Comparison } from "../../model/compare";
import type { ExportSource } from "../../model/export";
import type { Job } from "../../model/stored";
import { counted } from "../../model/wording";
import { type Comparable, type Row, SEEN } from "./facts";
import { type FindingListener, findingChanges, SideFindings } from "./findings";
import { mutesOf } from "./mutes";
import { PageComparer } from "./pages";
import { type SettingsChange, settingsChange } from "./settings";
import { type Counterpart, Side } from "./side";
import { CompareTable, NO_ROW, rowsOf } from "./table";

const PASSES = 4;

function described({ summary, audit }: ExportSource): ComparedCrawl {
  const { id, startUrl, startedAt, fetchedPages, truncated, completeness } = summary;
  return { id, startUrl, startedAt, pages: fetchedPages, truncated, completeness, scores: audit?.scores ?? null };
}

/** A score is left out where the settings may have moved it, through one of the `skewed` findings. */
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

/** A wholly noindex site is audited as if all of it were indexable, even a page that is noindex in production too. */
function isAuditedOnlyAsStaging({ own, other, partners }: Side, at: number): boolean {
  const isStaging = own.source.summary.whollyNoindex && !other.source.summary.whollyNoindex;
  return isStaging && partners[at] !== NO_ROW && other.indexability(partners[at]!) === "noindex";
}

/** Content rules pass over a page that is not indexable, unless the whole site is so, as staging is. */
function leftTheAudit(side: Side, at: number): boolean {
  if (isAuditedOnlyAsStaging(side, at)) return true;
  const { own, other, partners } = side;
  const partner = partners[at]!;
  if (partner === NO_ROW || other.seen(partner) !== SEEN.page || own.indexability(at) === "noindex") return false;
  const is = other.indexability(partner);
  if (is === "noindex") return !other.source.summary.whollyNoindex;
  return is === "canonicalised" && own.differs(at, "canonical", other, partner);
}

/** The other audit failed on this page, so none of its rules looked at it. */
const wasLeftOut = ({ other, partners }: Side, at: number): boolean =>
  partners[at] !== NO_ROW && other.fails(partners[at]!, "crawl-unreadable");

/** A page that has gone took its findings with it, which is no fix. */
const hasGone = ({ own }: Side, at: number, counterpart: Counterpart): boolean =>
  own.seen(at) === SEEN.page && (counterpart === "absent" || counterpart === SEEN.noPage);

async function* pass(source: ExportSource, index: number, visit: (row: Row, at: number) => void): Job<void> {
  let at = 0;
  for await (const batch of rowsOf(source)) {
    for (const row of batch) visit(row, at++);
    yield (index + Math.min(1, at / (source.summary.knownUrls || 1))) / PASSES;
  }
}

const mutesSiteNoindex = ({ audit }: ExportSource): boolean => audit?.muted.includes("noindex-sitewide") ?? false;

/** Reads a crawl's hashes. A wholly noindex site is a staging site if either audit mutes that finding. */
export async function* tableOf(source: Comparable, other: Comparable | null, passIndex: number): Job<CompareTable> {
  const isMuted = mutesSiteNoindex(source) || (other !== null && mutesSiteNoindex(other));
  const table = new CompareTable(source, source.summary.whollyNoindex && isMuted);
  yield* pass(source, passIndex, (row) => table.add(row));
  table.seal();
  return table;
}

/** What changed between two crawls, by path. Each is read twice: for its hashes, then for the values that are listed. */
export async function* compareCrawls(before: Comparable, after: Comparable): Job<Comparison> {
  return yield* compareTables(yield* tableOf(before, after, 0), yield* tableOf(after, before, 1));
}

/** The second reading of two crawls. `onNewFinding` gets every new finding, where the result lists only the first. */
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
  yield* pass(after, 2, (row, at) => {
    const counterpart = later.counterpart(row, at);
    pages.later(row, at, counterpart);
    laterFindings.add(row, at, counterpart, isAuditedOnlyAsStaging(later, at) || wasLeftOut(later, at));
  });
  yield* pass(before, 3, (row, at) => {
    const counterpart = earlier.counterpart(row, at);
    pages.earlier(row, at, counterpart);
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
