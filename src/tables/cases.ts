import * as z from "zod";
import type { Finding } from "../model/audit";
import type { Case } from "../model/cases";
import { AREAS, SEVERITIES } from "../model/enums";
import { number, text } from "../model/schemas/basics";
import type { FinishedCrawl } from "./crawl";
import type { QueryTable } from "./query/query-table";
import { columnMaker, urlColumn } from "./table";

/** `id` is the number of the batch that holds the case. */
interface BatchedCase {
  id: number;
  found: Case;
}

const column = columnMaker<BatchedCase>();

function noticeOf({ report, cases }: FinishedCrawl): string | undefined {
  if (!report) return "This crawl has no audit.";
  if (cases.isComplete) return undefined;
  return "Version 0.1.0 audited this crawl, and kept at most 100 cases of each finding. Audit it again to get them all.";
}

/** A row for each case of each finding, with the weightiest finding first. */
export function casesTable(crawl: FinishedCrawl): QueryTable<BatchedCase> {
  const { batches } = crawl.cases;
  const findings = new Map(crawl.report?.findings.map((finding) => [finding.rule, finding]));
  const findingOf = (batch: number): Finding => findings.get(batches[batch]!.rule)!;
  return {
    name: "cases",
    label: "Cases",
    columns: {
      rule: urlColumn("Rule", text, (batch) => batches[batch]!.rule),
      severity: column("Severity", z.enum(SEVERITIES), ({ found }) => found.severity, { isOrdered: true }),
      area: urlColumn("Area", z.enum(AREAS), (batch) => findingOf(batch).area),
      title: urlColumn("Finding", text, (batch) => findingOf(batch).title),
      url: column("URL", text, ({ found }) => found.url, { isUrl: true }),
      value: column("Detail", text, ({ found }) => found.value),
      target: column("Target", text.optional(), ({ found }) => found.target, { isUrl: true }),
      anchor: column("Anchor", text.optional(), ({ found }) => found.anchor),
      fix: column(
        "Fix",
        number.optional().describe("The position in the audit's `fixes`, from 0, of the one that clears this case"),
        ({ found }) => found.fix,
      ),
      advice: urlColumn("How to fix it", text, (batch) => findingOf(batch).fix.join(" ")),
    },
    shown: ["rule", "severity", "area", "title", "url", "value", "target", "anchor"],
    notice: noticeOf(crawl),
    hasManyRowsPerId: true,
    total: batches.reduce((sum, { count }) => sum + count, 0),
    rowCountOf: (batch) => batches[batch]!.count,
    idsPerScan: 1,
    ids: () => [...batches.keys()],
    async *scan(ids) {
      for (const id of ids) yield (await batches[id]!.read()).map((found) => ({ id, found }));
    },
    urlOf: ({ found }) => found.id,
  };
}
