import type { JSX } from "preact";
import type { AuditReport, Fix } from "../../../model/audit";
import { counted, grouped, trafficAtStake } from "../../../model/wording";
import { useApi } from "../../core/load";
import { withPaths } from "../../core/wording";
import { Icon } from "../../parts/icon";
import { Card, Fold, useFirst } from "../../parts/layout";
import { crawlHref, siteOf } from "../../parts/links";
import { SeverityBadge } from "../../parts/marks";
import { Await } from "../../parts/states";
import { TrafficLists } from "../data/traffic";
import { Advice, CasesLink, EvidenceList } from "../findings/evidence";
import { NoFindings } from "../run/partial";
import type { CrawlProps } from "../run/props";
import { Charts } from "./charts";
import { CrawlNotices, NotCrawled, NotMeasured, SkippedChecks } from "./gaps";
import { PageSpeed } from "./pagespeed";
import { Scores } from "./scores";
import { Segments } from "./segments";
import { Totals } from "./totals";

function FixBody({ crawl, fix, report }: CrawlProps & { fix: Fix; report: AuditReport }): JSX.Element {
  const findings = fix.rules.flatMap((rule) => report.findings.find((finding) => finding.rule === rule) ?? []);
  return (
    <>
      {findings[0] && <Advice finding={findings[0]} />}
      <EvidenceList crawl={crawl} evidence={fix.evidence} first={3} />
      <div class="actions">
        <CasesLink crawl={crawl} where={`fix=${fix.index ?? report.fixes.indexOf(fix)}`} count={fix.clears} />
        {findings.map(({ rule, title }) => (
          <a key={rule} class="button small" href={crawlHref(crawl.id, "findings", { rule })}>
            {findings.length > 1 ? title : "Open the finding"} <Icon name="arrow" />
          </a>
        ))}
      </div>
    </>
  );
}

function Fixes({ crawl, report }: CrawlProps & { report: AuditReport }): JSX.Element {
  const [shown, more] = useFirst(report.fixes, 7, "fixes");
  return (
    <Card
      isFlush
      title="Fix these first"
      aside={shown.length ? `One cause each, by ${report.trafficUnit ?? "impact"}` : undefined}
    >
      {shown.map((fix, at) => (
        <Fold
          key={`${fix.rules} ${fix.title}`}
          name={`fix ${at}`}
          head={
            <>
              <span class="rank">{at + 1}</span>
              <span class="grow">
                <b>{withPaths(fix.title, siteOf(crawl))}</b>
                <small>
                  <span class="narrow-only">
                    <SeverityBadge of={fix.severity} />
                  </span>
                  Clears {counted(fix.clears, "case")}
                  {!!fix.traffic && ` · ${trafficAtStake(fix, report.trafficUnit)}`}
                </small>
              </span>
              <span class="wide-only">
                <SeverityBadge of={fix.severity} />
              </span>
            </>
          }
        >
          <FixBody crawl={crawl} fix={fix} report={report} />
        </Fold>
      ))}
      {more}
      {!shown.length && (
        <NoFindings
          crawl={crawl}
          title="Nothing to fix"
          sentence={`${grouped(report.passed.length)} checks passed, and none found a problem.`}
        />
      )}
    </Card>
  );
}

export function Overview({ crawl }: CrawlProps): JSX.Element {
  const audit = useApi("GET /api/crawls/:id/findings", { id: crawl.id });
  const { data } = useApi("GET /api/crawls/:id/attachments", { id: crawl.id });
  return (
    <div class="stack">
      <CrawlNotices crawl={crawl} />
      {audit.data && <SkippedChecks crawl={crawl} report={audit.data} />}
      <Await of={audit}>
        {(report) => (
          <div class="overview">
            <div class="stack">
              <Fixes crawl={crawl} report={report} />
              {!!report.pagespeed?.length && <PageSpeed crawl={crawl} results={report.pagespeed} />}
              <Totals crawl={crawl} />
              {data && data.attachments.length > 0 && <TrafficLists crawl={crawl} counts={data.counts} />}
              <Segments crawl={crawl} />
              <NotCrawled crawl={crawl} />
              <NotMeasured crawl={crawl} checks={report.notMeasured} />
            </div>
            <div class="stack">
              <Scores crawl={crawl} report={report} />
              <Charts crawl={crawl} report={report} />
            </div>
          </div>
        )}
      </Await>
    </div>
  );
}
