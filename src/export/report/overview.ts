import { AREAS, type AuditReport, NO_SCORE, SEVERITIES } from "../../model/audit";
import { completenessNotice, directoryNotice } from "../../model/completeness";
import type { Summary } from "../../model/export";
import type { Letterhead } from "../../model/letterhead";
import { skippedSentences } from "../../model/skipped-wording";
import { STATE_WORDING } from "../../model/url-wording";
import { counted, grouped } from "../../model/wording";
import { hostOf } from "../../web/url";
import { type Bar, barChart, gauge } from "./charts";
import { skippedChecks } from "./coverage";
import { html, type Markup } from "./markup";
import { AREA_NAMES, capitalised, dayOf } from "./names";

const DEPTH_BARS = 7;

function verdict({ scores, findings, passed, notMeasured }: AuditReport): string {
  const grave = findings.filter(({ severity }) => severity === "critical" || severity === "high").length;
  const faults = findings.filter(({ severity }) => severity !== "info").length;
  const sentences = [
    scores.overall === null && NO_SCORE,
    faults > 0 &&
      `${counted(faults, "kind")} of problem found, ${grave ? grouped(grave) : "none"} of them high or critical.`,
  ];
  const found = sentences.filter(Boolean).join(" ") || "No problem found.";
  const unknown = notMeasured.length ? `, and ${grouped(notMeasured.length)} could not be measured` : "";
  return `${found} ${counted(passed.length, "check")} passed${unknown}.`;
}

/** The API's sentences name an option between backticks. */
const paragraph = (sentence: string): Markup =>
  html`<p>${sentence.split(/`(\w+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part))}</p>`;

function caveats(summary: Summary, audit: AuditReport | null): Markup | null {
  const partial = completenessNotice(summary.completeness);
  const sentences = [
    partial && `${partial} The report covers only ${counted(summary.fetchedPages, "page")}.`,
    directoryNotice(summary),
    ...summary.notices,
    ...skippedSentences(summary.skipped),
    audit && skippedChecks(audit),
  ].flatMap((sentence) => sentence || []);
  return sentences.length ? html`<aside>${sentences.map(paragraph)}</aside>` : null;
}

function sender({ logo, name }: Letterhead): Markup | null {
  if (!logo && !name) return null;
  return html`<div class="sender">${logo && html`<img src="${logo}" alt="Logo">`}${name && html`<p>Prepared by <b>${name}</b></p>`}</div>`;
}

export function cover(summary: Summary, audit: AuditReport | null, letterhead: Letterhead): Markup {
  return html`<header>${sender(letterhead)}<div class="masthead"><div><p class="kicker">Site audit</p><h1>${hostOf(summary.startUrl)}</h1>
<p class="meta">${counted(summary.fetchedPages, "page")} from ${summary.startUrl} · ${dayOf(summary.startedAt)}</p>
<p class="verdict">${audit ? verdict(audit) : "This crawl has no audit, so nothing was measured."}</p></div>
${audit && gauge("Overall", audit.scores.overall)}</div>
${audit && html`<div class="areas">${AREAS.map((area) => gauge(AREA_NAMES[area], audit.scores.areas[area] ?? null))}</div>`}
${letterhead.note && html`<p class="note" dir="auto">${letterhead.note}</p>`}
${caveats(summary, audit)}</header>\n`;
}

function statusBars({ statuses, failures }: Summary): Bar[] {
  const tones: Record<string, string> = { 2: "good", 3: "low", 4: "high", 5: "critical" };
  const answered = Object.entries(statuses)
    .filter(([status]) => Number(status) > 0)
    .map(([status, value]) => ({ label: `HTTP ${status}`, value, tone: tones[status[0]!] ?? "info" }));
  const unanswered = Object.entries(failures)
    .filter(([cause]) => /^(dns|connection|tls|timeout|protocol|encoding)$/.test(cause))
    .reduce((sum, [, urls]) => sum + urls, 0);
  return unanswered ? [...answered, { label: "No answer", value: unanswered, tone: "critical" }] : answered;
}

function depthBars({ depths, fetchedPages }: Summary): Bar[] {
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const bars = depths
    .slice(0, DEPTH_BARS)
    .map((value, depth) => ({ label: depth ? counted(depth, "click") : "Start page", value, tone: "accent" }));
  const further = [
    { label: `${DEPTH_BARS} or more`, value: sum(depths.slice(DEPTH_BARS)), tone: "accent" },
    { label: "Not linked", value: fetchedPages - sum(depths), tone: "info" },
  ];
  return depths.length ? [...bars, ...further.filter(({ value }) => value > 0)] : [];
}

export function charts(summary: Summary, audit: AuditReport | null, totals: Markup): Markup {
  const severities = SEVERITIES.map((tone) => ({
    label: capitalised(tone),
    value: audit?.findings.filter(({ severity }) => severity === tone).length ?? 0,
    tone,
  }));
  const pages = [
    { label: "Fetched", value: summary.fetchedPages, tone: "accent" },
    { label: "Noindex", value: summary.noindexPages, tone: "medium" },
    { label: "Duplicates", value: summary.duplicatePages, tone: "medium" },
    // Only a complete crawl can tell that nothing links to a page.
    ...(summary.complete ? [{ label: "Orphans", value: summary.orphanPages, tone: "medium" }] : []),
  ];
  const unvisited = summary.cutOff.map(({ reason, urls }) => ({
    label: STATE_WORDING[reason].label,
    value: urls,
    tone: "info",
  }));
  return html`<section id="site"><h2>The site at a glance</h2>${totals}<div class="charts">
${audit && barChart("Failed checks by severity", severities)}${barChart("Pages and indexing", pages)}
${barChart("Pages by distance from the start", depthBars(summary))}${barChart("URLs by answer", statusBars(summary))}
${barChart("URLs not visited, by reason", unvisited)}</div></section>\n`;
}
