import * as z from "zod";
import { LIMITS } from "../model/limits";
import { type OptionChanges, PROJECT_DEFAULTS, PROJECT_LIMITS } from "../model/projects";

/** A name also stands in a path, in place of an id. */
export const name = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^(?!\.+$)[^\p{Cc}\p{Cs}]*$/u, "must be one line of text, and more than dots");

const url = z.string().trim().min(1).max(LIMITS.urlLength);
const word = z.string().max(100);

/** Checked once it is laid over the saved options; the options schema itself would fill in every default. */
export const optionChanges = z
  .record(z.string(), z.unknown())
  .describe(
    "A crawl's options, as in /api/options. Null takes one back to its default. Headers and cookies are added to the saved ones",
  ) as z.ZodType<OptionChanges>;

export const projectChange = z.strictObject({
  url: url.optional().describe("The site"),
  name: name.optional().describe("The site's host by default"),
  options: optionChanges.optional(),
  schedule: z
    .strictObject({
      every: z.enum(["day", "week"]).optional(),
      on: word.optional().describe("The day of a weekly schedule (default: monday)"),
      at: word.optional().describe("HH:MM (default: 03:00)"),
      cron: word.optional().describe("A cron expression, in place of every, on and at"),
      timeZone: word.optional().describe("An IANA name (default: UTC)"),
    })
    .nullish(),
  keepRuns: z
    .int()
    .min(1)
    .max(PROJECT_LIMITS.keepRuns)
    .optional()
    .describe(`How many runs are kept (default: ${PROJECT_DEFAULTS.keepRuns})`),
  scoreDrop: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe(`The fall in score that raises an alert; 0 is never (default: ${PROJECT_DEFAULTS.scoreDrop})`),
  webhook: url.nullish().describe("Where alerts are posted"),
  pagesFrozen: z.boolean().optional(),
  dictionaryFrozen: z.boolean().optional(),
});

/** What only a saved project can be sent. */
export const projectUpdate = projectChange.extend({
  add: z
    .record(z.string(), z.union([z.array(z.string()), z.record(z.string(), z.union([z.string(), z.number()]))]))
    .optional()
    .describe('Items to add to options that hold several, as in { "mute": ["title-missing"] }'),
  remove: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe('Items to take out of such options, by name where they have one, as in { "headers": ["X-Key"] }'),
  confirm: z.boolean().optional().describe("Allows a change that deletes runs or drops saved credentials"),
});
