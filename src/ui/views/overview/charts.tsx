import type { JSX } from "preact";
import type { Summary } from "../../../model/export";
import { counted } from "../../../model/wording";
import type { PageList } from "../../../tables/schemas";
import { useApi } from "../../core/load";
import { statusTone } from "../../core/url-states";
import { type Bar, Bars } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";

const DEPTH_BARS = 5;
const NO_ANSWER: Record<string, string> = {
  dns: "No such host",
  connection: "No connection",
  tls: "TLS error",
  timeout: "Timed out",
  protocol: "Bad answer",
  encoding: "Bad compression",
  unreadable: "Could not be read",
};

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

function depthBars({ depths, fetchedPages }: Summary): Bar[] {
  const further: Bar[] = [
    { label: `${DEPTH_BARS} or more`, value: sum(depths.slice(DEPTH_BARS)), tone: "accent" },
    { label: "Not linked", value: fetchedPages - sum(depths), tone: "info" },
  ];
  return [
    ...depths
      .slice(0, DEPTH_BARS)
      .map((value, depth): Bar => ({ label: depth ? counted(depth, "click") : "Start page", value, tone: "accent" })),
    ...further.filter(({ value }) => value > 0),
  ];
}

export function Charts({ crawl }: CrawlProps): JSX.Element {
  const summary = crawl.summary!;
  const list = useApi("GET /api/crawls/:id/pages", { id: crawl.id, query: { limit: 0 } });
  const pages = (filter?: string): string => crawlHref(crawl.id, "pages", { filter });
  const answers: Bar[] = [
    ...Object.entries(summary.statuses)
      .filter(([status]) => Number(status) > 0)
      .map(([status, value]) => ({
        label: `HTTP ${status}`,
        value,
        tone: statusTone(Number(status)),
        href: pages(status >= "400" ? "errors" : status >= "300" ? "redirects" : undefined),
      })),
    ...Object.entries(summary.failures)
      .filter(([cause]) => cause in NO_ANSWER)
      .map(([cause, value]): Bar => ({ label: NO_ANSWER[cause]!, value, tone: "critical", href: pages("errors") })),
  ];
  const indexing = ({ total, stats }: PageList): Bar[] => [
    { label: "Indexable", value: stats.indexable, tone: "good" },
    { label: "Noindex", value: summary.noindexPages, tone: "medium", href: pages("noindex") },
    { label: "Canonicalised", value: Math.max(0, total - stats.indexable - summary.noindexPages), tone: "low" },
    { label: "Duplicates", value: stats.duplicates, tone: "medium", href: pages("duplicates") },
    ...(summary.complete
      ? [{ label: "Orphans", value: stats.orphans, tone: "medium", href: pages("orphans") } as const]
      : []),
  ];
  return (
    <>
      <Card title="Status" aside="URLs by answer">
        <Bars bars={answers} />
      </Card>
      <Card title="Depth" aside="Pages by clicks from the start">
        <Bars bars={depthBars(summary)} />
      </Card>
      <Card title="Indexability" aside="Pages">
        <Await of={list}>{(data) => <Bars bars={indexing(data)} />}</Await>
      </Card>
    </>
  );
}
