import type * as z from "zod";
import { counted, grouped } from "../model/wording";

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object of names and values",
};

function bound(origin: string, side: "at least" | "at most", limit: number): string {
  if (origin !== "string" && origin !== "array") return `must be ${side} ${grouped(limit)}`;
  if (side === "at least" && limit === 1) return "must not be empty";
  return `must have ${side} ${counted(limit, origin === "string" ? "character" : "item")}`;
}

/** Plain words in place of zod's own, such as "Too big: expected number to be <=32". A schema's own message wins. */
export const plainError: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (issue.inclusive === false) return `must be more than ${grouped(Number(issue.minimum))}`;
      return bound(issue.origin, "at least", Number(issue.minimum));
    case "too_big":
      return bound(issue.origin, "at most", Number(issue.maximum));
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "invalid_union":
    case "invalid_format":
      return "has the wrong form";
    default:
      return undefined;
  }
};
