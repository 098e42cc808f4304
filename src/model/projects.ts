import type { AuditSummary, CrawlState, CrawlStatus } from "./api";
import type { Severity } from "./audit";
import type { Comparison } from "./compare";
import { COMPLETENESS_LABELS, type Completeness } from "./completeness";
import type { CredentialNames } from "./credentials";
import type { OptionsInput, PublicOptions } from "./options";

export const OWNER = "owner";

export const PROJECT_DEFAULTS = { keepRuns: 10, scoreDrop: 5, pageCap: 10_000 } as const;

export const PROJECT_LIMITS = {
  projects: 500,
  tokens: 100,
  keepRuns: 365,
  alerts: 200,
  optionBytes: 200_000,
  listBytes: 1_500_000,
} as const;

/**
 * `GET /api/users` gives `{ users }`. `POST /api/users` takes `{ name, pageCap? }` and gives `{ user }` with a first
 * `NewToken`. `PATCH /api/users/:id` takes `{ pageCap }` and gives `{ user }`. `DELETE /api/users/:id` deletes all
 * that the user has. All are the owner's alone, and `:id` may be a name.
 */
export interface User {
  id: string;
  name: string;
  /** The most pages a crawl. */
  pageCap: number;
  createdAt: string;
}

/** `GET /api/me`. Without a token `user` is null, or the answer is 401 where anonymous use is off. */
export interface Me {
  user: User | null;
  isOwner: boolean;
  /** Null for a caller with a token. */
  crawlsRemaining: number | null;
}

/** `GET /api/tokens` gives `{ tokens }`: the caller's, or everyone's for the owner. `DELETE /api/tokens/:id` revokes. */
export interface Token {
  id: string;
  name: string;
  /** The user's name. */
  user: string;
  createdAt: string;
}

/** `POST /api/tokens` takes `{ name?, user? }`; only the owner may name another user. */
export interface NewToken {
  token: Token;
  /** The bearer token, shown this once. */
  secret: string;
}

export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"] as const;

/** `at` is `HH:MM`, and `timeZone` an IANA name. In a request they default to 03:00 and UTC, and `on` to Monday. */
export type Schedule = { timeZone: string } & (
  | { every: "day"; at: string }
  | { every: "week"; on: (typeof WEEKDAYS)[number]; at: string }
  | { cron: string }
);

/** A crawl's options, laid over the saved ones key by key. Null takes an option back to its default. */
export type OptionChanges = { [Key in keyof OptionsInput]?: OptionsInput[Key] | null };

/** Options that change how a site is fetched, but not what is found. */
export const NEUTRAL_OPTIONS = ["fresh", "delayMs", "concurrency", "timeoutMs"];

/** Whether a run with these options stays out of the history. */
export const isExtra = (changes: OptionChanges): boolean =>
  Object.entries(changes).some(([name, value]) => value !== undefined && !NEUTRAL_OPTIONS.includes(name));

/** The body of `POST /api/projects`, which needs `url`, and of `PATCH /api/projects/:id`. Both give `SavedProject`. */
export interface ProjectChange {
  url?: string;
  /** The URL's host by default. */
  name?: string;
  /** Muted rules are `mute` here. */
  options?: OptionChanges;
  /** Items to add to an option that holds several, such as `{ mute: ["title-missing"] }`. Its other items stay. */
  add?: Record<string, string[] | Record<string, string | number>>;
  /** Items to take out of such an option. A header, a cookie or a key of a map is given by its name. */
  remove?: Record<string, string[]>;
  /** Allows a change that deletes runs or drops saved credentials. Without it, such a change is refused. */
  confirm?: boolean;
  schedule?: { every?: "day" | "week"; on?: string; at?: string; cron?: string; timeZone?: string } | null;
  keepRuns?: number;
  /** The fall in the overall score that raises an alert; 0 is never. */
  scoreDrop?: number;
  /** A URL. A new one gets a new secret. */
  webhook?: string | null;
  pagesFrozen?: boolean;
  dictionaryFrozen?: boolean;
}

/**
 * `GET /api/projects` gives `{ projects }`, and `GET /api/projects/:id` gives `{ project }`; `:id` may be a name.
 * `DELETE /api/projects/:id` deletes its runs and alerts too.
 */
export interface Project {
  id: string;
  name: string;
  url: string;
  createdAt: string;
  /** Only those that were set. */
  options: Partial<PublicOptions>;
  /** The names of what is saved, never the values. */
  credentials: CredentialNames;
  /** How many URLs its saved list has. */
  listedUrls: number;
  schedule: Schedule | null;
  nextRunAt: string | null;
  keepRuns: number;
  scoreDrop: number;
  /** The rest of the URL is left out, since Slack's is a password. */
  webhook: { origin: string } | null;
  pagesFrozen: boolean;
  dictionaryFrozen: boolean;
  /** The newest ordinary run, and the newest that crawled the site to its end. */
  lastRun: Run | null;
  lastComplete: Run | null;
}

export interface SavedProject {
  project: Project;
  /** What signs the webhook's deliveries, shown this once. */
  webhookSecret?: string;
  notices: string[];
}

/** A run's comparison with the complete run before it, in counts. */
export interface RunChanges {
  /** That run's id. */
  before: string;
  score: number | null;
  added: number;
  removed: number;
  changed: number;
  noLongerIndexable: number;
  newFindings: number;
  newSeverities: Severity[];
  fixedFindings: number;
}

/**
 * `POST /api/projects/:id/crawls` takes `OptionChanges` and gives `Started`, or 409 while another run is at work.
 * `GET /api/projects/:id/runs[?extra=true]` gives `{ runs }`, newest first.
 * `GET /api/projects/:id/runs/:run` gives `{ run, alert }`.
 */
export interface Run {
  /** The crawl's id, for every route under `/api/crawls`. */
  id: string;
  scheduled: boolean;
  /** It was started with options of its own, so it is outside the history and raises no alert. */
  extra: boolean;
  state: CrawlState;
  reason: CrawlStatus["reason"];
  createdAt: string;
  percent: number;
  pages: number;
  audit: AuditSummary | null;
  /** Null until it has results. */
  completeness: Completeness | null;
  /** Why a run with results was not compared and is no baseline: it broke off, or it landed on another host. */
  trouble: string | null;
  /** It has ended, and its comparison and any alert are stored. */
  judged: boolean;
  changes: RunChanges | null;
}

/** A run's state in a word or two. A crawl is `complete` once it has ended, however short its result is. */
export function runOutcome({ state, completeness, trouble }: Run): string {
  if (state !== "complete" || !completeness) return state;
  if (trouble && completeness.state !== "broken") return "other host";
  return completeness.state === "whole" ? state : COMPLETENESS_LABELS[completeness.state];
}

export interface AlertReason {
  kind: "not-indexable" | "removed" | "new-finding" | "score-drop" | "run-failed" | "moved" | "recovered";
  /** A sentence or two. */
  message: string;
  rule?: string;
  severity?: Severity;
  /** The URLs concerned, and the first of them with what is now wrong. */
  count: number;
  pages: { url: string; detail?: string }[];
}

/**
 * All that one run has to tell. `GET /api/projects/:id/alerts` and `GET /api/alerts` give `{ alerts }`, newest first.
 * `POST /api/projects/:id/webhook/test` sends a sample, and gives `{ delivered, error }`.
 */
export interface Alert {
  /** Also the delivery id. */
  id: string;
  project: { id: string; name: string };
  /** Null where the run could not be started. */
  run: string | null;
  createdAt: string;
  reasons: AlertReason[];
  /** Null without a webhook. */
  delivery: { state: "pending" | "delivered" | "failed"; attempts: number; error: string | null } | null;
}

/** `GET /api/compare?before=ID&after=ID[&wait=MS]`: 202 with `progress`, from 0 to 1, until it is 200. */
export type Compared = Comparison | { progress: number };
