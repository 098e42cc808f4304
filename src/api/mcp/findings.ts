import * as z from "zod";
import { AREAS, type AuditReport, type Finding, NO_SCORE, SEVERITIES } from "../../model/audit";
import { Problem } from "../../model/problem";
import type { TableRows } from "../../model/schemas/tables";
import { crawlOf, LONGEST_WAIT_MS } from "../crawls";
import type { Call } from "../route";
import { queryTable } from "../tables";
import { stillWorking, within } from "./tables";
import { type Answer, crawlArgument, crawlIdOf, nextOffset, pageArguments, tool } from "./tool";

const SAMPLES = 3;

const explained = ({ rule, severity, area, count, title, why, fix }: Finding): object => ({
  rule,
  severity,
  area,
  count,
  title,
  why,
  fix,
});

function notFailed({ passed, notMeasured, muted }: AuditReport, rule: string): Answer {
  const unmeasured = notMeasured.find((it) => it.rule === rule);
  if (unmeasured) return { ...unmeasured, result: "not measured" };
  if (passed.includes(rule) || muted.includes(rule)) return { rule, result: muted.includes(rule) ? "muted" : "passed" };
  throw new Problem("not-found", `There is no rule "${rule}"; leave it out to list those that failed.`);
}

async function casesOf(call: Call, id: string, finding: Finding, offset: number, limit: number): Promise<Answer> {
  const query = { table: "cases", where: `rule=${finding.rule}`, columns: "url,value,target,anchor", offset, limit };
  const polled = await within(LONGEST_WAIT_MS, (ms) => queryTable(call, id, query, ms));
  if ("progress" in polled) return stillWorking(polled.progress);
  const { total, rows, notice }: TableRows = JSON.parse(polled.value);
  const cases = rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)));
  return {
    ...explained(finding),
    source: finding.source ?? undefined,
    notice,
    nextOffset: nextOffset(offset, cases.length, total),
    site: { cases },
  };
}

export const getFindings = tool({
  name: "get_findings",
  description:
    "A crawl's audit findings by rule, weightiest first, each with why it matters, how to fix it and sample URLs. With a rule, it pages through every case.",
  input: z.strictObject({
    crawl: crawlArgument,
    rule: z.string().min(1).max(100).optional(),
    severity: z.enum(SEVERITIES).optional().describe("Only this severe, or worse"),
    area: z.enum(AREAS).optional(),
    ...pageArguments(10),
  }),
  async run(call, { crawl, rule, severity = "info", area, offset, limit }) {
    const id = await crawlIdOf(call, crawl);
    const { object } = await crawlOf(call, id);
    const report: AuditReport = JSON.parse(await object.findings());
    if (rule) {
      const finding = report.findings.find((it) => it.rule === rule);
      return finding ? casesOf(call, id, finding, offset, limit) : notFailed(report, rule);
    }
    const matching = report.findings.filter(
      (it) => SEVERITIES.indexOf(it.severity) <= SEVERITIES.indexOf(severity) && (!area || it.area === area),
    );
    const shown = matching.slice(offset, offset + limit);
    return {
      notice: report.scores.overall === null ? NO_SCORE : undefined,
      total: matching.length,
      findings: shown.map(explained),
      nextOffset: nextOffset(offset, shown.length, matching.length),
      site: { samples: Object.fromEntries(shown.map((it) => [it.rule, it.evidence.slice(0, SAMPLES)])) },
    };
  },
});
