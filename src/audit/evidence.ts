import type { AuditReport, Evidence } from "../model/audit";
import type { UrlIndex } from "../model/urls";
import type { Occurrence } from "./rule";

const REPORT_BYTES = 1_400_000;

export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

export function evidenceOf(id: number, { url, value, target, anchor }: Occurrence, urls: UrlIndex): Evidence {
  const evidence: Evidence = { url: url ?? urls.url(id), value: clip(value, 500) };
  if (target) evidence.target = target;
  if (anchor !== undefined) evidence.anchor = clip(anchor, 200);
  return evidence;
}

/** Drops the least important evidence until the report fits in a database row. */
export function fitReport(report: AuditReport): AuditReport {
  for (const most of [50, 20, 10, 3, 1, 0]) {
    if (new TextEncoder().encode(JSON.stringify(report)).length <= REPORT_BYTES) break;
    for (const item of [...report.findings, ...report.fixes]) item.evidence = item.evidence.slice(0, most);
    for (const fix of report.fixes) fix.title = clip(fix.title, 300);
  }
  return report;
}
