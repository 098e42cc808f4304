import type { JSX } from "preact";
import type { AuditReport, Evidence } from "../../../model/audit";
import { having, useList } from "../../core/lists";
import { useApi } from "../../core/load";
import type { Row } from "../../core/url-states";
import { Card, Fold } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { SeverityBadge } from "../../parts/marks";
import { Await } from "../../parts/states";
import { Advice, bySeverity, CasesLink, EvidenceList } from "../findings/evidence";
import type { CrawlProps } from "../run/props";

const SHOWN = 5;

/** A finding's own evidence is a sample, which may lack this URL, so its cases come from the table. */
function OwnEvidence({ crawl, where }: CrawlProps & { where: string }): JSX.Element {
  return (
    <Await of={useList(crawl.id, { table: "cases", where }, SHOWN, ["url", "value", "target", "anchor"])}>
      {({ total, rows }) => (
        <>
          <EvidenceList crawl={crawl} evidence={rows as unknown as Evidence[]} first={SHOWN} />
          {total > SHOWN && (
            <div>
              <CasesLink crawl={crawl} where={where} count={total} />
            </div>
          )}
        </>
      )}
    </Await>
  );
}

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
          name={`finding ${finding.rule}`}
          head={
            <>
              <SeverityBadge of={finding.severity} />
              <b class="grow">{finding.title}</b>
            </>
          }
        >
          <Advice finding={finding} />
          <OwnEvidence crawl={crawl} where={having({ rule: finding.rule, url: row.url })} />
          <a href={crawlHref(crawl.id, "findings", { rule: finding.rule })}>See it across the site</a>
        </Fold>
      ));
  return (
    <Card isFlush title="Findings">
      {rules.length ? <Await of={audit}>{list}</Await> : <p class="row soft">No check failed on this URL.</p>}
    </Card>
  );
}
