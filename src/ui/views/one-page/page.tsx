import type { JSX } from "preact";
import type { Why } from "../../../model/api";
import type { PageReport } from "../../../tables/schemas";
import { isProblem } from "../../core/api";
import { useApi } from "../../core/load";
import { useQuery } from "../../core/router";
import { isPageRow, type Row, standingOf, statusTone } from "../../core/url-states";
import { siteName } from "../../core/wording";
import { CopyButton } from "../../parts/button";
import { Card } from "../../parts/layout";
import { OutLink, siteOf } from "../../parts/links";
import { Badge } from "../../parts/marks";
import { Notices } from "../../parts/note";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { AttachedFacts } from "./attached";
import { OtherFacts, PageFacts, PageStats } from "./facts";
import { PageFindings } from "./findings";
import { Links } from "./links";
import { Preview } from "./preview";
import { Discovery, Priority, Redirects } from "./trails";

function PageHead({ url, row }: { url: string; row?: Row }): JSX.Element {
  const [label, tone] = row ? standingOf(row) : (["Not known to this crawl", "info"] as const);
  return (
    <header class="page-head">
      <h2>{(row && isPageRow(row) && row.title) || siteName(url)}</h2>
      <p class="meta">
        {!!row?.status && <Badge tone={statusTone(row.status)}>HTTP {row.status}</Badge>}
        <Badge tone={tone}>{label}</Badge>
        <OutLink url={url}>{url}</OutLink>
      </p>
    </header>
  );
}

const Markdown = ({ text }: { text?: string }): JSX.Element => (
  <Card title="Markdown" aside={text && <CopyButton text={text} />}>
    {text ? (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      <pre tabIndex={0}>{text}</pre>
    ) : (
      <p class="soft">No text is stored for this page.</p>
    )}
  </Card>
);

function Report({ crawl, report, why }: CrawlProps & { report: PageReport; why?: Why }): JSX.Element {
  const row = report.page;
  // A page that was only checked has a status, and nothing else.
  const page = isPageRow(row) && row.state !== "checked" ? row : null;
  if (crawl.imported) {
    return (
      <div class="stack reading">
        <header class="page-head">
          <h2>{page?.title}</h2>
          <OutLink url={row.url}>{row.url}</OutLink>
        </header>
        <Markdown text={page?.content} />
      </div>
    );
  }
  return (
    <div class="stack">
      <PageHead url={row.url} row={row} />
      <Notices sentences={page?.cut ?? []} />
      {page && <PageStats page={page} isRanked={crawl.summary !== null} />}
      <div class="split">
        <div class="stack">
          {page && <Preview page={page} />}
          {crawl.audit && (page || !!row.rules?.length) && <PageFindings crawl={crawl} row={row} />}
          <Links crawl={crawl} row={row} />
          {page && <Markdown text={page.content} />}
        </div>
        <div class="stack">
          {page && <PageFacts crawl={crawl} page={page} />}
          {!isPageRow(row) && <OtherFacts crawl={crawl} row={row} />}
          <AttachedFacts crawl={crawl} url={row.url} />
          <Redirects crawl={crawl} row={row} />
          {report.priority.length > 0 && <Priority steps={report.priority} />}
          {why && <Discovery crawl={crawl} why={why} />}
        </div>
      </div>
    </div>
  );
}

export function Page({ crawl }: CrawlProps): JSX.Element {
  const url = useQuery()[0].url || siteOf(crawl);
  const report = useApi("GET /api/crawls/:id/page", { id: crawl.id, query: { url } });
  const why = useApi("GET /api/crawls/:id/why", { id: crawl.id, query: { url } });
  if (!isProblem(report.error, "not-found")) {
    return <Await of={report}>{(data) => <Report key={url} crawl={crawl} report={data} why={why.data} />}</Await>;
  }
  return (
    <div class="stack">
      <PageHead url={url} />
      <AttachedFacts crawl={crawl} url={url} />
      <Await of={why}>{(data) => <Discovery crawl={crawl} why={data} />}</Await>
    </div>
  );
}
