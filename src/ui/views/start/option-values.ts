import type { OptionSchema } from "../../../model/option-schema";
import { labelOf } from "../../core/labels";
import type { OptionSchemas } from "../../core/option-schemas";

export type Options = Record<string, unknown>;

/** Whether the site's address was typed with a name and a password, as in `bob:secret@example.com`. */
export const hasLogin = ({ url }: Options): boolean => /^[^/]*(\/\/)?[^/]*@/.test(String(url));

/** A list is crawled alone unless the user chose a mode, as on the command line, and also beside a site's address. */
export const withList = (options: Options, urls: string[]): Options => ({
  ...(urls.length > 0 && { mode: "list" }),
  ...options,
  urls,
});

const separatorOf = ({ value = "" }: OptionSchema): string => /[:= ] ?/.exec(value)?.[0] ?? "=";

export const isDefault = (schema: OptionSchema, value: unknown): boolean =>
  value === undefined || JSON.stringify(value) === JSON.stringify(schema.default);

/** A value as its field shows it: a list or a map has an item a line. */
export function written(schema: OptionSchema, value: unknown): string {
  if (Array.isArray(value)) return value.join("\n");
  if (typeof value !== "object" || !value) return String(value ?? "");
  return Object.entries(value)
    .map((pair) => pair.join(separatorOf(schema)))
    .join("\n");
}

function pairOf(name: string, schema: OptionSchema, line: string): [string, unknown] {
  const at = line.search(separatorOf(schema).trim() || /\s/);
  const [key, text] = [line.slice(0, at).trim(), line.slice(at + 1).trim()];
  const value = schema.additionalProperties?.type === "number" ? Number(text || Number.NaN) : text;
  // The line itself is not repeated, since it may hold a secret.
  if (at < 1 || Number.isNaN(value)) throw new Error(`Each line of “${labelOf(name)}” must be ${schema.value}.`);
  return [key, value];
}

/** The options that a form sets. An empty field is left to its default. */
export function readOptions(schemas: OptionSchemas, data: FormData): Options {
  const options: Options = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const text = schema.group ? String(data.get(name) ?? "").trim() : "";
    if (!text) continue;
    const lines = text.split(/\s*\n\s*/);
    if (schema.type === "boolean") options[name] = true;
    else if (schema.type === "array") options[name] = lines;
    else if (schema.type === "object") options[name] = Object.fromEntries(lines.map((it) => pairOf(name, schema, it)));
    else options[name] = schema.type === "string" ? text : Number(text);
  }
  return options;
}
