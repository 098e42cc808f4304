import { AREAS, type Area, type Finding, type Scores, type Severity } from "../model/audit";

/** The points that a finding costs when it affects the whole site. */
export const POINTS: Record<Severity, number> = { critical: 150, high: 40, medium: 12, low: 3, info: 0 };

/** The points that halve a score. */
const HALF = { area: 50, overall: 150 };

export const tenths = (points: number): number => (points > 0 ? Math.max(0.1, Math.round(points * 10) / 10) : 0);

/**
 * A finding's points. `share` is the affected part of the site's PageRank; the square root keeps a rare fault visible.
 */
export const impactOf = (severity: Severity, share: number): number =>
  tenths(POINTS[severity] * Math.sqrt(Math.min(1, share)));

function score(findings: Finding[], half: number): number {
  const points = findings.reduce((sum, finding) => sum + finding.impact, 0);
  return Math.floor(100 * 2 ** (-points / half));
}

/** The checks that an area stands or falls with. Where one fails on every page, the area scores 50 at most. */
const MAIN_CHECKS = new Set([
  "title-missing",
  "title-duplicate",

  "slow-response",
  "lcp-phases",
  "img-alt-missing",
  "tags-before-consent",
  "duplicate-ga4",
  "content-thin",
  "content-duplicate",
  "shop-no-product-schema",
  "schema-product",
  "schema-offer",
]);

/** The highest score that a finding leaves its area. */
function ceiling({ rule, severity, impact }: Finding): number {
  if (!MAIN_CHECKS.has(rule) || impact === 0) return 100;
  const share = (impact / POINTS[severity]) ** 2;
  return Math.ceil(100 - 50 * share);
}

export function scoresOf(findings: Finding[], measured: Set<Area>): Scores {
  function areaScore(area: Area): number | null {
    const own = findings.filter((finding) => finding.area === area);
    return measured.has(area) ? Math.min(score(own, HALF.area), ...own.map(ceiling)) : null;
  }
  return {
    overall: measured.size > 0 ? score(findings, HALF.overall) : null,
    areas: Object.fromEntries(AREAS.map((area) => [area, areaScore(area)])) as Scores["areas"],
  };
}
