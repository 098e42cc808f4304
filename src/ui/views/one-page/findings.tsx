import type { JSX } from "preact";
import type { AuditReport } from "../../../model/audit";
import { useApi } from "../../core/load";
import type { Row } from "../../core/url-states";
import { Card, Fold } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { SeverityBadge } from "../../parts/marks";
import { Await } from "../../parts/states";
import { Advice, bySeverity, EvidenceList } from "../findings/evidence";
import type { CrawlProps } from "../run/props";

export function PageFindings({ crawl, row }: CrawlProps & { row: Row }): JSX.Element {
  const rules = row.rules ?? [];
  const audit = useApi("GET /api/crawls/:id/findings", rules.length ? { id: crawl.id } : null);
  const list = ({ findings }: AuditReport): JSX.Element[] =>
    findings
      .filter(({ rule }) => rules.includes(rule))
      .sort(bySeverity)
      .map((finding) => (
        <Fold
          key={finding.rule}
          head={
            <>
              <SeverityBadge of={finding.severity} />
              <b class="grow">{finding.title}</b>
            </>
          }
        >
          <Advice finding={finding} />
          <EvidenceList crawl={crawl} evidence={finding.evidence.filter(({ url }) => url === row.url)} first={5} />
          <a href={crawlHref(crawl.id, "findings", { rule: finding.rule })}>See it across the site</a>
        </Fold>
      ));
  return (
    <Card isFlush title="Findings">
      {rules.length ? <Await of={audit}>{list}</Await> : <p class="row soft">No check failed on this URL.</p>}
    </Card>
  );
}
