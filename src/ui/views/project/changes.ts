import type { OptionSchema } from "../../../model/option-schema";
import type { Project, ProjectChange } from "../../../model/projects";
import type { OptionSchemas } from "../../core/option-schemas";
import { textOf } from "../../parts/form";
import { isDefault, type Options } from "../start/option-values";
import { readSchedule } from "./schedule";

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The name of the box that removes one saved credential. */
export const removalBox = (option: "auth" | "proxy" | "headers" | "cookies", name = ""): string =>
  `remove ${option} ${name}`;

/** The project's own fields, as the form has them. */
export function readProject(data: FormData): ProjectChange {
  return {
    url: textOf(data, "url") || undefined,
    name: textOf(data, "name") || undefined,
    schedule: readSchedule(data),
    keepRuns: Number(textOf(data, "keepRuns")),
    scoreDrop: Number(textOf(data, "scoreDrop")),
    webhook: textOf(data, "webhook") || (data.has("clearWebhook") ? null : undefined),
    pagesFrozen: data.has("pagesFrozen"),
    dictionaryFrozen: data.has("dictionaryFrozen"),
  };
}

/** The items that were added to a list or a map, and the names of those that were taken out. Null if there are none. */
function itemChanges(schema: OptionSchema, before: unknown, after: unknown): { add: object; remove: string[] } | null {
  // A list that has a default is sent whole, because its field is empty while the default applies.
  if (typeof schema.default !== "object" || Object.keys(schema.default!).length) return null;
  const pairsOf = (items: unknown): [string, unknown][] =>
    Array.isArray(items) ? items.map((item) => [item, item]) : Object.entries(items ?? {});
  const [was, is] = [new Map(pairsOf(before)), new Map(pairsOf(after))];
  const added = [...is].filter(([name, value]) => was.get(name) !== value);
  const remove = [...was.keys()].filter((name) => !is.has(name));
  if (!added.length && !remove.length) return null;
  return { add: schema.type === "array" ? added.map(([item]) => item) : Object.fromEntries(added), remove };
}

/**
 * What the user changed since the form was filled in from `project`. Nothing else is sent, down to the items of a
 * list, so that a save does not undo what somebody else has saved meanwhile.
 */
export function changesTo(project: Project, schemas: OptionSchemas, typed: Options, data: FormData): ProjectChange {
  const fields = Object.entries(readProject(data)).filter(
    ([name, value]) => !isSame(value, project[name as keyof Project]),
  );
  const saved: Options = project.options;
  const options: Options = {
    ...(data.has(removalBox("auth")) && { auth: null }),
    ...(data.has(removalBox("proxy")) && { proxy: null }),
    ...(data.has("clearList") && { urls: null }),
  };
  const add: Record<string, object> = {};
  const remove: Record<string, string[]> = {};
  for (const [name, schema] of Object.entries(schemas)) {
    const before = isDefault(schema, saved[name]) ? undefined : saved[name];
    if (!schema.group || isSame(before, typed[name])) continue;
    const items = itemChanges(schema, before, typed[name]);
    if (items) [add[name], remove[name]] = [items.add, items.remove];
    else options[name] = typed[name] ?? null;
  }
  for (const option of ["headers", "cookies"] as const)
    remove[option] = project.credentials[option].filter((name) => data.has(removalBox(option, name)));
  return { ...Object.fromEntries(fields), options, add: add as ProjectChange["add"], remove };
}
