import { expect, it } from "vitest";
import { describeRule, RULES, TOPICS } from "../../../src/audit/catalogue";

const BASES = { google: "Google", standard: "Standard", convention: "Convention" };
const cell = (text) => text.replaceAll("|", "\\|").replace(/<[^>]+>/g, "`$&`");

function row(rule) {
  const { id, area, severity, basis, source, title, why, fix, threshold } = describeRule(rule);
  const limit = threshold ? ` Threshold: ${threshold.value} ${threshold.unit}.`.replace(" %", "%") : "";
  const { mediaTypes } = rule;
  const types = mediaTypes
    ? ` This rule judges pages of ${mediaTypes === "all" ? "every media type" : mediaTypes.join(", ")}.`
    : "";
  const ground = source ? `[${BASES[basis]}](${source})` : basis === "standard" ? "Plain defect" : BASES[basis];
  return `| \`${id}\` | ${area}, ${severity} | ${ground} | **${cell(title)}.** ${cell(why)}${limit}${types} | ${cell(fix.join(" "))} |`;
}

it("keeps docs/rules.md up to date; `npx vitest run rules-doc -u` rewrites it", async () => {
  const topics = Object.entries(TOPICS).map(
    ([topic, rules]) =>
      `## ${topic}\n\n| Rule | Area, severity | Basis | Finding | Fix |\n|---|---|---|---|---|\n${rules.map(row).join("\n")}\n`,
  );
  const opening = `# Audit rules

The ${RULES.length} rules of the [audit](audit.md). This page is generated from \`src/audit/rules\` by \`npx vitest run rules-doc -u\`.
`;
  await expect([opening, ...topics].join("\n")).toMatchFileSnapshot("../../../docs/rules.md");
});

it("gives each rule an id of its own, and a source where it cites Google", () => {
  expect(new Set(RULES.map((rule) => rule.id)).size).toBe(RULES.length);
  expect(RULES.filter(({ basis }) => basis.kind === "google" && !basis.source)).toEqual([]);
});

it("rates a convention high or critical only where pages or paid clicks are lost", () => {
  const grave = RULES.filter(({ basis, severity }) => basis.kind === "convention" && /high|critical/.test(severity));
  expect(grave.map((rule) => rule.id)).toEqual(["noindex-sitewide", "ads-landing-broken"]);
});
