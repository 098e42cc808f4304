import type { AuditReport, Evidence } from "../model/audit";
import type { StoredPage } from "../model/stored";
import type { RuleFaults } from "./faults";
import type { Rule } from "./rule";
import type { Site } from "./site";
import type { KeptOccurrence, Tally } from "./tally";

const REPORT_BYTES = 1_400_000;

const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

/** The part of an occurrence's evidence that can be written without loading its page. */
function plainEvidence({ id, found }: KeptOccurrence, { urls }: Site): Evidence {
  const { value, url, link, target = link === undefined ? undefined : urls.url(link) } = found;
  return { url: url ?? urls.url(id), value: clip(value, 500), ...(target && { target }) };
}

function addQuoteAndAnchor({ found, evidence }: KeptOccurrence, { facts, links }: StoredPage<"facts" | "links">): void {
  if (found.quote) evidence!.value = `"${clip(facts[found.quote] ?? "", 200)}" ${evidence!.value}`;
  if (found.link !== undefined) evidence!.anchor = clip(links.find(({ id }) => id === found.link)?.anchor ?? "", 200);
}

/** Writes the evidence of the occurrences that were kept. It loads titles and anchors for their pages only. */
export async function* writeEvidence(tallies: Tally[], site: Site, faults: RuleFaults): AsyncGenerator<void> {
  const waiting = new Map<number, [Rule, KeptOccurrence][]>();
  for (const { rule, cases, groups } of tallies) {
    faults.attempt(rule, () => {
      for (const kept of new Set([...cases, ...[...groups.values()].flatMap((group) => group.cases)])) {
        kept.evidence = plainEvidence(kept, site);
        const { id, found } = kept;
        if (found.link !== undefined || found.quote) waiting.set(id, [...(waiting.get(id) ?? []), [rule, kept]]);
      }
    });
  }
  if (waiting.size === 0) return;
  const ids = [...waiting.keys()].sort((a, b) => a - b);
  for await (const pages of site.crawl.pages(["facts", "links"], ids)) {
    for (const page of pages) {
      for (const [rule, kept] of waiting.get(page.id)!) faults.attempt(rule, () => addQuoteAndAnchor(kept, page));
    }
    yield;
  }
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
