import type { Command } from "commander";
import { AREAS } from "../../model/audit";
import {
  type Capped,
  CHANGE_KINDS,
  type Change,
  COMPARE_LIST_CAP,
  type ComparedCrawl,
  type Comparison,
  type RuleChange,
} from "../../model/compare";
import { COMPLETENESS_LABELS } from "../../model/completeness";
import { counted, grouped } from "../../model/wording";
import { checkCompleteness } from "../completeness";
import { wholeNumber } from "../flags";
import { failOnOption, failUnjudged, gate } from "../gate";
import { localTime, signed } from "../project-lines";
import { print, printJson } from "../terminal";
import { table } from "../wording";

const more = (count: number, shown: number, indent: string): string[] =>
  count > shown ? [`${indent}and ${grouped(count - shown)} more`] : [];

function changeLines(heading: string, { count, items }: Capped<Change>, limit: number): string[] {
  const shown = items.slice(0, limit);
  const lines = shown.map(({ path, before, after }) => `  ${path}: ${before ?? "none"} → ${after ?? "none"}`);
  return count ? ["", `${heading} (${grouped(count)}):`, ...lines, ...more(count, shown.length, "  ")] : [];
}

function findingLines(heading: string, { count, items }: Capped<RuleChange>, limit: number): string[] {
  const lines = items.flatMap(({ severity, rule, title, count, urls }) => {
    const shown = urls.slice(0, limit).map((url) => `    ${url}`);
    return [
      `  ${severity} ${rule}: ${title} (${grouped(count)})`,
      ...shown,
      ...(limit ? more(count, shown.length, "    ") : []),
    ];
  });
  return count ? ["", `${heading} (${grouped(count)}):`, ...lines] : [];
}

const sideRow = (label: string, { startUrl, startedAt, pages, completeness, scores }: ComparedCrawl): string[] => [
  label,
  startUrl,
  localTime(startedAt),
  `${counted(pages, "page")}${completeness.state === "whole" ? "" : ` (${COMPLETENESS_LABELS[completeness.state]})`}`,
  `score ${scores?.overall ?? "-"}`,
];

function comparisonLines(comparison: Comparison, limit: number): string[] {
  const { scoreChange, added, removed, changedPages, unchangedPages, findings, changes, notices } = comparison;
  const areas = AREAS.flatMap((area) => (scoreChange.areas[area] ? `${area} ${signed(scoreChange.areas[area])}` : []));
  const scores = scoreChange.overall === null ? areas : [`overall ${signed(scoreChange.overall)}`, ...areas];
  return [
    ...table([sideRow("Before:", comparison.before), sideRow("After:", comparison.after)]),
    "",
    `Pages: ${grouped(added.count)} added, ${grouped(removed.count)} removed, ${grouped(changedPages)} changed, ${grouped(unchangedPages)} unchanged.`,
    `Findings: ${grouped(findings.new.count)} new, ${grouped(findings.fixed.count)} fixed, ${grouped(findings.remaining.count)} remaining.`,
    ...(areas.length ? [`Scores: ${scores.join(", ")}.`] : []),
    ...notices,
    ...changeLines("No longer indexable", comparison.noLongerIndexable, limit),
    ...findingLines("New findings", findings.new, limit),
    ...findingLines("Fixed findings", findings.fixed, 0),
    ...changeLines("Added", added, limit),
    ...changeLines("Removed", removed, limit),
    ...CHANGE_KINDS.flatMap((kind) => changeLines(`Changed ${kind}`, changes[kind], limit)),
  ];
}

/** Two `--head-only` crawls have pages and no scores, and can still be compared by their statuses. */
const judgedNothing = ({ before, after }: Comparison): boolean =>
  after.scores?.overall == null && (after.pages === 0 || before.scores?.overall != null);

export function compare(program: Command): void {
  program
    .command("compare")
    .description("Say what changed between two crawls, also of two hosts")
    .argument("<before>", "A crawl's id, a saved JSON export, or a project for its last complete run")
    .argument("<after>", "The same; - is stdin")
    .addOption(failOnOption("Exit with code 4 on a new finding this severe, or worse"))
    .option("--limit <N>", "Most pages to name in each list", wholeNumber("--limit", 0, COMPARE_LIST_CAP), 10)
    .option("--partial", "Exit with 0 although a crawl broke off, or a project's newest run went wrong")
    .option("--json", "Print JSON")
    .action(async (before: string, after: string, { failOn, limit, json, partial }, command) => {
      const { comparisonOf } = await import("../comparison");
      const comparison = await comparisonOf(command, [before, after]);
      await (json ? printJson(comparison) : print(...comparisonLines(comparison, limit)));
      for (const { completeness } of [comparison.before, comparison.after])
        if (completeness.state === "broken") checkCompleteness(completeness, partial);
      if (failOn && judgedNothing(comparison)) failUnjudged(failOn);
      else gate(failOn, (severity) => comparison.findings.new.items.some((it) => it.severity === severity));
    });
}
