import type { AuditReport } from "./schemas/audit";

export { AREAS, SEVERITIES } from "./enums";
export { PAGE_TYPES, type PageType } from "./page-types";
export type * from "./schemas/audit";

/** What every interface says where `overall` is null, so that an audit with no findings does not read as a clean one. */
export const NO_SCORE = "No page could be judged, so there is no score.";

export interface Audit {
  report: AuditReport;
  /** For each failed rule, a bit set of the ids of the URLs at fault. */
  affected: Map<string, Uint8Array>;
  /** For each failed rule, the index in `report.fixes` for each of its groups of cases, or -1. */
  fixOfGroup: Record<string, number[]>;
}
