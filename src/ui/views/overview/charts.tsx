import type { JSX } from "preact";
import type { AuditReport } from "../../../model/audit";
import type { Summary } from "../../../model/export";
import type { FailureCause } from "../../../model/urls";
import { counted } from "../../../model/wording";
import { type List, useList } from "../../core/lists";
import { statusTone } from "../../core/url-states";
import { type Bar, Bars } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { valueName } from "../tables/cells";
import { COMMON_FILTERS } from "../tables/conditions";

/** A bar, with the rows that it counts. */
type ListBar = Omit<Bar, "href"> & List;

const DEPTH_BARS = 5;
const NO_ANSWER: Record<FailureCause, string> = {
  dns: "No such host",
  connection: "No connection",
  tls: "TLS error",
  timeout: "Timed out",
  protocol: "Bad answer",
  encoding: "Bad compression",
  private: "Private address",
  "too-heavy": "Too heavy to read",
  unreadable: "Could not be read",
  scripts: "Its scripts failed",
  proxy: "The proxy failed",
  "proxy-login": "The proxy refused the login",
};

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

const pagesBar = (label: string, value: number, tone: Bar["tone"], where: string): ListBar => ({
  label,
  value,
  tone,
  table: "pages",
  where,
});

function statusBars({ statuses, failures }: Summary): ListBar[] {
  const answered = Object.entries(statuses).map(([status, value]): ListBar => {
    return {
      label: `HTTP ${status}`,
      value,
      tone: statusTone(Number(status)),
      table: "urls",
      where: `status=${status}`,
    };
  });
  const unanswered = Object.entries(NO_ANSWER).flatMap(([cause, label]): ListBar[] => {
    const value = failures[cause];
    return value ? [{ label, value, tone: "critical", table: "urls", where: `state=failed cause=${cause}` }] : [];
  });
  return [...answered, ...unanswered];
}

function depthBars({ depths, fetchedPages }: Summary): ListBar[] {
  const near = depths
    .slice(0, DEPTH_BARS)
    .map((value, depth) => pagesBar(depth ? counted(depth, "click") : "Start page", value, "accent", `depth=${depth}`));
  const further = [
    pagesBar(`${DEPTH_BARS} or more`, sum(depths.slice(DEPTH_BARS)), "accent", `depth>=${DEPTH_BARS}`),
    pagesBar("Not linked", fetchedPages - sum(depths), "info", "!depth"),
  ];
  return [...near, ...further.filter(({ value }) => value > 0)];
}

function indexingBars(summary: Summary, indexable: number, inSitemap: number): ListBar[] {
  const bar = (label: string, value: number, tone: Bar["tone"]): ListBar =>
    pagesBar(label, value, tone, COMMON_FILTERS.pages![label]!);
  return [
    bar("Indexable", indexable, "good"),
    bar("In the sitemap", inSitemap, "good"),
    bar("Noindex", summary.noindexPages, "medium"),
    bar("Canonicalised", summary.fetchedPages - indexable - summary.noindexPages, "low"),
    bar("Duplicates", summary.duplicatePages, "medium"),
    ...(summary.complete ? [bar("Orphans", summary.orphanPages, "medium")] : []),
  ];
}

const typeBars = ({ pageTypes }: AuditReport): ListBar[] =>
  Object.entries(pageTypes)
    .filter(([, value]) => value > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([type, value]) => pagesBar(valueName("pageType", type), value, "accent", `pageType=${type}`));

export function Charts({ crawl, report }: CrawlProps & { report: AuditReport }): JSX.Element {
  const summary = crawl.summary!;
  const indexable = useList(crawl.id, { table: "pages", where: "indexable" });
  const inSitemap = useList(crawl.id, { table: "pages", where: "inSitemap" });
  const chart = (bars: ListBar[]): JSX.Element => (
    <Bars bars={bars.map(({ table, where, ...bar }) => ({ ...bar, href: listHref(crawl.id, { table, where }) }))} />
  );
  // A crawl by version 0.1.0 counted page types, but did not store each page's.
  const hasTypes = summary.totalLinks !== undefined && typeBars(report).length > 0;
  return (
    <>
      <Card title="Status" aside="URLs by answer">
        {chart(statusBars(summary))}
      </Card>
      <Card title="Indexability" aside="Pages">
        <Await of={indexable}>
          {({ total }) => <Await of={inSitemap}>{(listed) => chart(indexingBars(summary, total, listed.total))}</Await>}
        </Await>
      </Card>
      <Card title="Depth" aside="Pages by clicks from the start">
        {chart(depthBars(summary))}
      </Card>
      {hasTypes && (
        <Card title="Page types" aside="Pages">
          {chart(typeBars(report))}
        </Card>
      )}
    </>
  );
}
