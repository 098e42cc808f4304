import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import type { AuditReport } from "../../../model/audit";
import { counted } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { labelOf, withLabels } from "../../core/labels";
import { STATE_NAMES } from "../../core/url-states";
import { Card, Fold, useFirst } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { Notices } from "../../parts/note";
import { RuleIds } from "../findings/evidence";
import type { CrawlProps } from "../run/props";
import { startNotices } from "../start/begin";

const againWith = (from: string, lift: string): string => withQuery("/", { from, lift });

export const CrawlNotices = ({ crawl }: CrawlProps): JSX.Element => (
  <Notices sentences={[...new Set([...(startNotices.get(crawl.id) ?? []), ...crawl.summary!.notices])]} />
);

const Lift = ({ crawl, option, verb }: CrawlProps & { option: string; verb: string }): JSX.Element => (
  <a href={againWith(crawl.id, option)}>{`${verb} “${labelOf(option)}”`}</a>
);

export function NotCrawled({ crawl }: CrawlProps): JSX.Element {
  const { cutOff, traps, complete, completeness } = crawl.summary!;
  const urls = <a href={crawlHref(crawl.id, "pages", { filter: "unvisited" })}>See the URLs</a>;
  return (
    <Card isFlush title="Not crawled" aside={cutOff.length ? urls : undefined}>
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
            <small>{counted(urls, "URL")}</small>
          </li>
        ))}
        {!cutOff.length && (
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
