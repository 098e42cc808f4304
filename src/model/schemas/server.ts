import * as z from "zod";
import { PROBLEM_CODES } from "../problem";
import { count, flag, number, text } from "./basics";

export const Empty = z.object({});
export type Empty = z.output<typeof Empty>;

/** The answer, with status 202, while a long job is at work. Asking again carries the job on. */
export const JobProgress = z.object({ progress: number.describe("From 0 to 1") });
export type JobProgress = z.output<typeof JobProgress>;

export const Failure = z.object({
  success: z.literal(false),
  error: text.describe("One sentence that names the cause"),
  code: z.enum(PROBLEM_CODES),
  retryAfter: count.optional().describe("Seconds to wait before asking again"),
  crawlsRemaining: count.optional(),
});
export type Failure = z.output<typeof Failure>;

export const Health = z.object({
  status: z.literal("ok"),
  anonymous: flag.describe("Whether callers without a token may crawl"),
});
export type Health = z.output<typeof Health>;

export const Woken = z.object({ woken: count });
export type Woken = z.output<typeof Woken>;

/** One option as JSON Schema. The CLI's flags and the UI's form are made from these. */
export const OptionSchema = z.looseObject({
  type: z.enum(["boolean", "integer", "number", "string", "array", "object"]),
  description: text,
  group: text.optional().describe("The section of the help and of the form"),
  flag: text.optional().describe("The CLI's name for it, where that is not the key's"),
  value: text.optional().describe("How a value is written, as in `NAME: VALUE`"),
  needsToken: flag.optional().describe("A caller without a token cannot set it"),
  enum: z.array(text).optional(),
  default: z.unknown().optional(),
  minimum: number.optional(),
  maximum: number.optional(),
  additionalProperties: z.looseObject({ type: text }).optional(),
});
export type OptionSchema = z.output<typeof OptionSchema>;

export const OptionsDescription = z.object({ schema: z.looseObject({ properties: z.record(text, OptionSchema) }) });
export type OptionsDescription = z.output<typeof OptionsDescription>;
