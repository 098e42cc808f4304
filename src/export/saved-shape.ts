import * as z from "zod";
import { AREAS, SEVERITIES } from "../model/audit";
import { GAP_CAUSES } from "../model/completeness";
import { MODES } from "../model/options";
import { Problem } from "../model/problem";
import { flag, number, text, texts } from "../model/schemas/basics";
import { otherUrlsTable } from "../tables/other-urls";
import { pagesTable } from "../tables/pages";
import type { Table } from "../tables/table";
import { httpUrl } from "../tables/values";

// A saved file may have been edited, or come from anyone. So the fields that formats read are checked.

const maybeText = text.nullable();
const severity = z.enum(SEVERITIES);
const evidence = z.array(z.object({ url: text, value: text, target: text.optional(), anchor: text.optional() }));

const head = z.object({
  summary: z.object({
    id: text,
    startUrl: httpUrl,
    mode: z.enum(MODES),
    startedAt: text,
    durationMs: number,
    totalPages: number,
    fetchedPages: number,
    knownUrls: number,
    noindexPages: number,
    duplicatePages: number,
    orphanPages: number,
    completeness: z
      .object({
        state: z.enum(["whole", "partial", "broken"]),
        gaps: z.array(z.object({ cause: z.enum(GAP_CAUSES), message: text })),
      })
      .optional(),
    truncated: flag,
    complete: flag,
    whollyNoindex: flag,
    cutOff: z.array(z.object({ reason: text, urls: number, option: maybeText })),
    failures: z.record(text, number),
    statuses: z.record(text, number),
    depths: z.array(number),
    notices: texts,
  }),
  discover: z.enum(["pages", "resources", "both"]),
  fields: texts,
  isNarrowed: flag.optional(),
  scores: z.object({ overall: number.nullable(), areas: z.record(text, number.nullable()) }).nullable(),
});

const audit = z.object({
  fixes: z.array(z.object({ title: text, rules: texts, severity, clears: number, impact: number, evidence })),
  findings: z.array(
    z.object({
      rule: text,
      area: z.enum(AREAS),
      severity,
      title: text,
      why: text,
      source: maybeText,
      fix: texts,
      count: number,
      impact: number,
      evidence,
    }),
  ),
  notMeasured: z.array(z.object({ rule: text, reason: text, option: text.optional() })),
  passed: texts,
  muted: texts,
  settings: z.object({ mute: texts, thresholds: z.record(text, number) }).optional(),
  pagespeed: z
    .array(z.object({ url: text, pages: number, measures: z.object({}).nullable(), error: maybeText }))
    .nullable(),
});

/** The schema that a table's row must fit in a saved file. `ColumnOptions.saved` says how each column is checked. */
function savedRow({ columns }: Table): z.ZodType {
  const checked = columns.filter(({ saved }) => saved !== "unchecked");
  return z.object(
    Object.fromEntries(
      checked.map(({ name, schema, saved }) => [name, saved === "required" ? schema : schema.optional()]),
    ),
  );
}

const SHAPES = { head, audit, page: savedRow(pagesTable), otherUrl: savedRow(otherUrlsTable) };

export type SavedHead = z.output<typeof head>;

/** Throws unless the value has the shape. Callers keep their own value, as zod's copy drops and reorders fields. */
export function checkShape(shape: keyof typeof SHAPES, value: unknown, name: string, place: string): void {
  const issue = SHAPES[shape].safeParse(value).error?.issues[0];
  if (!issue) return;
  const field = [place, issue.path.join(".")].filter(Boolean).join(": ");
  const cause = issue.message.replace(/^Invalid input: /, "");
  throw new Problem("invalid", `${name} is not a Sitewalk JSON export (${field ? `${field}: ` : ""}${cause}).`);
}
