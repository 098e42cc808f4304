import { AREAS, type AuditReport, type Finding, type Fix, SEVERITIES, type Severity } from "../../model/audit";
import { counted, grouped, trafficAtStake } from "../../model/wording";
import { evidenceTable } from "./evidence";
import { html, type Markup } from "./markup";
import { AREA_NAMES, capitalised } from "./names";

const TOP_FIXES = 5;

const tag = (severity: Severity): Markup => html`<span class="tag ${severity}">${capitalised(severity)}</span>`;

function advice({ why, fix, source }: Finding): Markup {
  const cited = source?.startsWith("https://") && html` <a href="${source}" rel="noreferrer">Source</a>`;
  const steps = fix.length > 1 ? html`<ol>${fix.map((step) => html`<li>${step}</li>`)}</ol>` : html`<p>${fix}</p>`;
  return html`<div class="advice"><div><b>Why it matters</b><p>${why}${cited}</p></div><div><b>How to fix it</b>${steps}</div></div>`;
}

function fixItem(fix: Fix, { findings, trafficUnit }: AuditReport, origin: string): Markup {
  const cleared = fix.rules.flatMap((rule) => findings.find((finding) => finding.rule === rule) ?? []);
  const links = cleared.map(({ rule, title }, at) => html`${at > 0 && ", "}<a href="#rule-${rule}">${title}</a>`);
  const title = fix.title
    .split(" ")
    .map((word) =>
      word.startsWith(`${origin}/`) && word.length > origin.length + 1 ? word.slice(origin.length) : word,
    )
    .join(" ");
  const table = evidenceTable(fix.evidence, fix.clears, origin);
  const stake = trafficAtStake(fix, trafficUnit);
  return html`<li><h3>${title}</h3>
<p class="meta">${tag(fix.severity)} Clears ${counted(fix.clears, "case")}${links.length > 0 && ": "}${links}${stake && ` · ${stake}`}</p>
${cleared[0] && advice(cleared[0])}${table && html`<details><summary>Evidence</summary>${table}</details>`}</li>\n`;
}

export function topFixes(report: AuditReport, origin: string): Markup {
  const { fixes, findings, trafficUnit } = report;
  const weight = trafficUnit ? `the ${trafficUnit}` : "the weight";
  const top = fixes.filter(({ severity }) => severity !== "info").slice(0, TOP_FIXES);
  const none = findings.some(({ severity }) => severity !== "info")
    ? "The findings below share no cause."
    : "Nothing that was measured needs fixing.";
  return html`<section id="fixes"><h2>Fix these first</h2>
<p class="lead">${top.length ? `Each item is one cause, ranked by its severity and by ${weight} of the pages that it touches.` : none}</p>
${top.length > 0 && html`<ol class="fixes">${top.map((fix) => fixItem(fix, report, origin))}</ol>`}</section>\n`;
}

function findingItem(finding: Finding, origin: string): Markup {
  const { rule, severity, title, count, evidence } = finding;
  return html`<details class="finding" id="rule-${rule}">
<summary>${tag(severity)}<span class="title">${title} <code>${rule}</code></span><span class="count">${grouped(count)}</span></summary>
<div class="body">${advice(finding)}${evidenceTable(evidence, count, origin)}</div></details>\n`;
}

export function allFindings({ findings }: AuditReport, origin: string): Markup | null {
  if (!findings.length) return null;
  const ranked = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  // The area with the gravest finding comes first.
  const areas = [...new Set(ranked.map(({ area }) => area))].filter((area) => AREAS.includes(area));
  return html`<section id="findings"><h2>All findings</h2>
<p class="lead">${counted(findings.length, "check")} found something. The number on the right counts the cases.</p>
${areas.map(
  (area) => html`<h3 class="area">${AREA_NAMES[area]}</h3>
${ranked.filter((finding) => finding.area === area).map((finding) => findingItem(finding, origin))}`,
)}</section>\n`;
}
