import { COMPLETENESS_LABELS } from "./completeness";
import type { OptionsInput, OptionsWith } from "./options";
import type { Run } from "./schemas/projects";

export { WEEKDAYS } from "./enums";
export type * from "./schemas/projects";
export type * from "./schemas/users";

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

/** A crawl's options, laid over the saved ones key by key. Null takes an option back to its default. */
export type OptionChanges = { [Key in keyof OptionsInput]?: OptionsInput[Key] | null };

/**
 * Options that change how a site is fetched, but not what is found. They are named again here because the CLI cannot
 * load the schema, and the type check fails if the two differ.
 */
export const NEUTRAL_OPTIONS = Object.keys({
  fresh: true,
  delayMs: true,
  concurrency: true,
  timeoutMs: true,
  proxy: true,
} satisfies Record<OptionsWith<{ changes: "speed" }>, true>);

/** Whether a run with these options stays out of the history. */
export const isExtra = (changes: OptionChanges): boolean =>
  Object.entries(changes).some(([name, value]) => value !== undefined && !NEUTRAL_OPTIONS.includes(name));

/** A change to a project, once `contract/project-bodies.ts` has checked it. A new project needs `url`. */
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

/** A run's state in a word or two. A crawl is `complete` once it has ended, however short its result is. */
export function runOutcome({ state, completeness, trouble }: Run): string {
  if (state !== "complete" || !completeness) return state;
  if (trouble && completeness.state !== "broken") return "other host";
  return completeness.state === "whole" ? state : COMPLETENESS_LABELS[completeness.state];
}
