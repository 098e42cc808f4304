import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { AREA_NAMES, capitalised } from "../../../export/report/names";
import { AREAS, type Area, type AuditReport, type Finding, SEVERITIES } from "../../../model/audit";
import { counted, grouped } from "../../../model/wording";
import { useApi } from "../../core/load";
import { useQuery } from "../../core/router";
import { Button } from "../../parts/button";
import { Chips } from "../../parts/filters";
import { Card, Fold } from "../../parts/layout";
import { SeverityBadge } from "../../parts/marks";
import { Await, Empty } from "../../parts/states";
import { SkippedChecks } from "../overview/gaps";
import { exportCrawl } from "../run/exports";
import { NoFindings } from "../run/partial";
import type { CrawlProps } from "../run/props";
import { Advice, bySeverity, CasesLink, EvidenceList, RuleIds } from "./evidence";
import { MuteDialog, Muted } from "./mute";

function FindingRow({ crawl, finding, onMute }: CrawlProps & { finding: Finding; onMute(): void }): JSX.Element {
  const [query, setQuery] = useQuery();
  const { rule, severity, title, area, count, evidence } = finding;
  return (
    <Fold
      id={`rule-${rule}`}
      isOpen={query.rule === rule}
      onToggle={(isOpen) => (isOpen || query.rule === rule) && setQuery({ rule: isOpen && rule })}
      head={
        <>
          <SeverityBadge of={severity} />
          <b class="grow">{title}</b>
          <small class="wide-only">{AREA_NAMES[area]}</small>
          <span class="figure">{grouped(count)}</span>
        </>
      }
    >
      <Advice finding={finding} />
      <EvidenceList crawl={crawl} evidence={evidence} first={5} />
      <div class="actions">
        <CasesLink crawl={crawl} where={`rule=${rule}`} count={count} />
        <Button isSmall icon="mute" onClick={onMute}>
          Mute
        </Button>
        <code class="push wide-only">{rule}</code>
      </div>
    </Fold>
  );
}

function Report({ crawl, report }: CrawlProps & { report: AuditReport }): JSX.Element {
  const [{ area = "", severity = "", rule, show }, setQuery] = useQuery();
  const [muting, setMuting] = useState<Finding | null>(null);
  useLayoutEffect(() => document.getElementById(show ?? `rule-${rule}`)?.scrollIntoView({ block: "nearest" }), []);
  const matching = (inArea: string, ofSeverity: string): Finding[] =>
    report.findings.filter((it) => (!inArea || it.area === inArea) && (!ofSeverity || it.severity === ofSeverity));
  const shown = matching(area, severity).sort(bySeverity);
  const areaName = (value: string): string => AREA_NAMES[value as Area] ?? "All areas";
  return (
    <div class="sided">
      <Chips
        label="Area"
        value={area}
        onChange={(value) => setQuery({ area: value })}
        choices={["", ...AREAS].map((value) => ({
          value,
          label: areaName(value),
          count: matching(value, severity).length,
        }))}
      />
      <div class="stack">
        <div class="toolbar">
          <Chips
            label="Severity"
            value={severity}
            onChange={(value) => setQuery({ severity: value })}
            choices={["", ...SEVERITIES].map((value) => ({
              value,
              label: capitalised(value) || "Any severity",
              count: matching(area, value).length,
            }))}
          />
          <span class="push">
            <Button isSmall icon="download" onClick={() => exportCrawl(crawl.id, "findings-csv")}>
              All findings as CSV
            </Button>
          </span>
        </div>
        <SkippedChecks crawl={crawl} report={report} />
        <Card isFlush title={areaName(area)} aside={shown.length ? "Cases" : undefined}>
          {shown.map((finding) => (
            <FindingRow key={finding.rule} crawl={crawl} finding={finding} onMute={() => setMuting(finding)} />
          ))}
          {!shown.length &&
            (report.scores.areas[area as Area] === null ? (
              <Empty icon="info" title="Not measured">
                <p>No check in this area had anything to judge on this site.</p>
              </Empty>
            ) : (
              <NoFindings
                crawl={crawl}
                title="No findings"
                sentence={`No check failed${severity && " at this severity"}${area && " in this area"}.`}
              />
            ))}
        </Card>
        <Muted crawl={crawl} />
        <div class="card flush">
          <Fold
            key={show}
            id="passed"
            isOpen={show === "passed"}
            head={<span class="grow">{counted(report.passed.length, "check")} passed</span>}
          >
            <RuleIds ids={report.passed} />
          </Fold>
        </div>
      </div>
      {muting && <MuteDialog crawl={crawl} finding={muting} onClose={() => setMuting(null)} />}
    </div>
  );
}

export function Findings({ crawl }: CrawlProps): JSX.Element {
  const report = useApi("GET /api/crawls/:id/findings", { id: crawl.id });

  return <Await of={report}>{(data) => <Report crawl={crawl} report={data} />}</Await>;
}
