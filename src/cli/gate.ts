import { Option } from "commander";
import type { CrawlStatus } from "../model/api";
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

/** Fails `--fail-on` at any severity, since an audit that judged no page cannot vouch for the site. */
export function failUnjudged(failOn: Severity): void {
  say(`Failed --fail-on ${failOn}: no page could be judged.`);
  process.exitCode = EXIT.findings;
}

/** `--head-only` reads no page by design, and its findings are about statuses, so it needs no score. */
export const isUnjudged = ({ audit, options }: CrawlStatus): boolean =>
  audit?.scores.overall === null && !options.headOnly;

/** Applies `--fail-on` to a crawl's audit. */
export function gateAudit(failOn: Severity | undefined, status: CrawlStatus): void {
  if (failOn && isUnjudged(status)) failUnjudged(failOn);
  else gate(failOn, (severity) => status.audit?.bySeverity[severity]);
}
