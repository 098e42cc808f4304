import { Option } from "commander";
import type { AuditSummary } from "../model/api";
import { SEVERITIES, type Severity } from "../model/audit";
import { EXIT } from "./exit";
import { say } from "./terminal";

export const failOnOption = (description = "Exit with code 4 on a finding this severe, or worse"): Option =>
  new Option("--fail-on <SEVERITY>", description).choices(SEVERITIES);

/** Sets the exit code where any of these severities reaches `--fail-on`. */
export function gate(failOn: Severity | undefined, has: (severity: Severity) => unknown): void {
  const found = SEVERITIES.slice(0, SEVERITIES.indexOf(failOn!) + 1).filter(has);
  if (!found.length) return;
  say(`Failed --fail-on ${failOn}: there are ${found.join(" and ")} findings.`);
  process.exitCode = EXIT.findings;
}

/** Applies `--fail-on` to a crawl's audit. An audit that judged no page fails too, since it cannot vouch for the site. */
export function gateAudit(failOn: Severity | undefined, audit: AuditSummary | null): void {
  if (failOn && audit?.scores.overall === null) {
    say(`Failed --fail-on ${failOn}: no page could be judged.`);
    process.exitCode = EXIT.findings;
  } else gate(failOn, (severity) => audit?.bySeverity[severity]);
}
