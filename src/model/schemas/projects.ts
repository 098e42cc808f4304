import * as z from "zod";
import { WEEKDAYS } from "../enums";
import { AuditSummary, Severity } from "./audit";
import { count, flag, number, text, texts, time } from "./basics";
import { CrawlState, CrawlStatus, CredentialNames, PublicOptions } from "./crawls";
import { Completeness } from "./summary";

const timeZone = text.describe("An IANA name");
const at = text.describe("HH:MM");

export const Schedule = z.union([
  z.object({ every: z.literal("day"), at, timeZone }),
  z.object({ every: z.literal("week"), on: z.enum(WEEKDAYS), at, timeZone }),
  z.object({ cron: text, timeZone }),
]);
export type Schedule = z.output<typeof Schedule>;

/** A run's comparison with the complete run before it, in counts. */
export const RunChanges = z.object({
  before: text.describe("The id of the run that this one was compared with"),
  score: number.nullable(),
  added: count,
  removed: count,
  changed: count,
  noLongerIndexable: count,
  newFindings: count,
  newSeverities: z.array(Severity),
  fixedFindings: count,
});
export type RunChanges = z.output<typeof RunChanges>;

export const Run = z.object({
  id: text.describe("The crawl's id, for every route under `/api/crawls`"),
  scheduled: flag,
  extra: flag.describe("The run had options of its own, so it is outside the history and raises no alert"),
  state: CrawlState,
  reason: CrawlStatus.shape.reason,
  createdAt: time,
  percent: number,
  pages: count,
  audit: AuditSummary.nullable(),
  completeness: Completeness.nullable().describe("Null until the run has results"),
  trouble: text
    .nullable()
    .describe("Why a run with results is left out of comparisons: it broke off, or it ended up on another host"),
  judged: flag.describe("The run has ended, and its comparison and any alert are stored"),
  changes: RunChanges.nullable(),
});
export type Run = z.output<typeof Run>;

export const RunList = z.object({ runs: z.array(Run) });
export type RunList = z.output<typeof RunList>;

export const Project = z.object({
  id: text,
  name: text,
  url: text,
  createdAt: time,
  options: PublicOptions.partial().describe("Only the options that were set"),
  credentials: CredentialNames.describe("The names of the saved credentials, never their values"),
  listedUrls: count.describe("How many URLs the saved list has"),
  schedule: Schedule.nullable(),
  nextRunAt: time.nullable(),
  keepRuns: count,
  scoreDrop: number,
  webhook: z.object({ origin: text }).nullable().describe("Only the origin, since the rest of a URL may be a password"),
  pagesFrozen: flag,
  dictionaryFrozen: flag,
  lastRun: Run.nullable().describe("The newest run that is not extra"),
  lastComplete: Run.nullable().describe("The newest run that crawled the site to its end"),
});
export type Project = z.output<typeof Project>;

export const ProjectList = z.object({ projects: z.array(Project) });
export type ProjectList = z.output<typeof ProjectList>;

export const OneProject = z.object({ project: Project });
export type OneProject = z.output<typeof OneProject>;

export const SavedProject = OneProject.extend({
  webhookSecret: text.optional().describe("What signs the webhook's deliveries, shown only this once"),
  notices: texts,
});
export type SavedProject = z.output<typeof SavedProject>;

export const AlertReason = z.object({
  kind: z.enum(["not-indexable", "removed", "new-finding", "score-drop", "run-failed", "moved", "recovered"]),
  message: text,
  rule: text.optional(),
  severity: Severity.optional(),
  count: count.describe("How many URLs are concerned"),
  pages: z
    .array(z.object({ url: text, detail: text.optional() }))
    .describe("The first of those URLs, with what is now wrong"),
});
export type AlertReason = z.output<typeof AlertReason>;

/** All that one run has to tell. */
export const Alert = z.object({
  id: text.describe("Also the id of the webhook's delivery"),
  project: z.object({ id: text, name: text }),
  run: text.nullable().describe("Null where the run could not be started"),
  createdAt: time,
  reasons: z.array(AlertReason),
  delivery: z
    .object({ state: z.enum(["pending", "delivered", "failed"]), attempts: count, error: text.nullable() })
    .nullable()
    .describe("Null without a webhook"),
});
export type Alert = z.output<typeof Alert>;

export const AlertList = z.object({ alerts: z.array(Alert) });
export type AlertList = z.output<typeof AlertList>;

export const RunAndAlert = z.object({ run: Run, alert: Alert.nullable() });
export type RunAndAlert = z.output<typeof RunAndAlert>;

export const WebhookTest = z.object({ delivered: flag, error: text.nullable() });
export type WebhookTest = z.output<typeof WebhookTest>;
