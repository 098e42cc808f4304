import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import type { AuditReport } from "../../../model/audit";
import type { Skipped } from "../../../model/schemas/summary";
import { skippedSubjects } from "../../../model/skipped-checks";
import { counted } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { labelOf, withLabels } from "../../core/labels";
import { useList } from "../../core/lists";
import { STATE_NAMES } from "../../core/url-states";
import { shortUrl } from "../../core/wording";
import { Card, Fold, useFirst } from "../../parts/layout";
import { listHref, siteOf } from "../../parts/links";
import { Note, Notices } from "../../parts/note";
import { RuleIds } from "../findings/evidence";
import type { CrawlProps } from "../run/props";
import { startNotices } from "../start/begin";

const SHOWN_PATTERNS = 3;

const againWith = (from: string, lift: string): string => withQuery("/", { from, lift });

export const CrawlNotices = ({ crawl }: CrawlProps): JSX.Element => (
  <Notices sentences={[...new Set([...(startNotices.get(crawl.id) ?? []), ...crawl.summary!.notices])]} />
);

const Lift = ({ crawl, option, verb }: CrawlProps & { option: string; verb: string }): JSX.Element => (
  <a href={againWith(crawl.id, option)}>{`${verb} “${labelOf(option)}”`}</a>
);

/** Names what the crawl was not asked to check, so that nobody takes those checks as passed. */
export function SkippedChecks({ crawl, report }: CrawlProps & { report: AuditReport }): JSX.Element | null {
  const skipped = skippedSubjects(report.notMeasured);
  if (skipped.length === 0) return null;
  return (
    <Note>
      Not checked: {skipped.map(({ subject }) => subject).join("; ")}.{" "}
      <a href={againWith(crawl.id, skipped.map(({ option }) => option).join())}>Crawl again with these checks</a>
    </Note>
  );
}

/** URLs that the crawl had no use for, such as a shop's sorted views. They do not make it partial. */
function SkippedRow({
  crawl,
  state,
  families,
}: CrawlProps & { state: "sampled-out" | "action"; families: Skipped[] }): JSX.Element {
  const list = { table: "urls", where: `state=${state}` };
  const total = useList(crawl.id, list).data?.total;
  return (
    <li class="row">
      <span class="grow">
        {STATE_NAMES[state]}
        {state === "sampled-out" && (
          <small>
            <Lift crawl={crawl} option="allViews" verb="Crawl again with" />
          </small>
        )}
        {families.slice(0, SHOWN_PATTERNS).map(({ pattern, example }) => (
          <small key={example}>{pattern ?? `Such as ${shortUrl(example, siteOf(crawl))}`}</small>
        ))}
      </span>
      <small>{total !== undefined && <a href={listHref(crawl.id, list)}>{counted(total, "URL")}</a>}</small>
    </li>
  );
}

export function NotCrawled({ crawl }: CrawlProps): JSX.Element {
  const { cutOff, traps, complete, completeness, skipped = [] } = crawl.summary!;
  const skippedByState = Map.groupBy(skipped, ({ kind }) => (kind === "action" ? kind : "sampled-out"));
  // These counts are of the site's own pages. Only the limit on hosts keeps out other sites' URLs.
  const hrefOf = (state: string): string =>
    listHref(crawl.id, { table: "urls", where: state === "max-hosts" ? `state=${state}` : `state=${state} kind=page` });
  return (
    <Card isFlush title="Not crawled">
      <ul class="rows">
        {cutOff.map(({ reason, urls, option }) => (
          <li key={reason} class="row">
            <span class="grow">
              {STATE_NAMES[reason]}
              {option && (
                <small>
                  <Lift crawl={crawl} option={option} verb="Change" />
                </small>
              )}
              {reason === "trap" &&
                traps.map(({ kind, pattern }) => <small key={pattern}>{`${capitalised(kind)}: ${pattern}`}</small>)}
            </span>
            <small>
              <a href={hrefOf(reason)}>{counted(urls, "URL")}</a>
            </small>
          </li>
        ))}
        {[...skippedByState].map(([state, families]) => (
          <SkippedRow key={state} crawl={crawl} state={state} families={families} />
        ))}
        {cutOff.length + skipped.length === 0 && (
          <li class="row soft">
            {completeness.state === "whole"
              ? "No limit or rule kept a page out of this crawl."
              : "This crawl did not get far enough to know which pages it lacks."}
          </li>
        )}
        {!complete && (
          <li class="row soft">Orphans are not judged: that takes a crawl of the whole site by its links.</li>
        )}
      </ul>
    </Card>
  );
}

export function NotMeasured({ crawl, checks }: CrawlProps & { checks: AuditReport["notMeasured"] }): JSX.Element {
  const groups = [...Map.groupBy(checks, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  const [shown, more] = useFirst(groups, 4);
  return (
    <Card isFlush title="Not measured" aside={`${counted(checks.length, "check")}, neither passed nor failed`}>
      {shown.map(([reason, rules]) => {
        const { option } = rules[0]!;
        return (
          <Fold
            key={reason}
            head={
              <>
                <span class="grow">{withLabels(capitalised(reason))}</span>
                <small>{counted(rules.length, "check")}</small>
              </>
            }
          >
            <RuleIds ids={rules.map(({ rule }) => rule)} />
            {option && option in crawl.options && (
              <p>
                <Lift crawl={crawl} option={option} verb="Crawl again with" />
              </p>
            )}
          </Fold>
        );
      })}
      {more}
      {!checks.length && <p class="row soft">Every check had the data that it needs.</p>}
    </Card>
  );
}
