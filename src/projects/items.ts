import * as z from "zod";
import { parseInput } from "../crawl/options";
import { cookieName, splitCookies } from "../model/credentials";
import { type OptionsInput, optionsSchema } from "../model/options";
import { Problem } from "../model/problem";
import type { ProjectChange } from "../model/projects";

/** The value of an option that holds several items: a list, such as `mute`, or a map, such as `headers`. */
type Items = string[] | Record<string, unknown>;
type Options = Record<string, unknown>;

const DEFAULTS: Options = optionsSchema.parse({});

/** A header's name is the same in any case. */
const keyOf = (option: string, name: string): string => (option === "headers" ? name.toLowerCase() : name);

/** An option's items, by the key that tells them apart. An item of a map is its name and value. */
function byKey(option: string, items: Items): Map<string, unknown> {
  if (!Array.isArray(items)) return new Map(Object.entries(items).map((pair) => [keyOf(option, pair[0]), pair]));
  if (option === "cookies") return new Map(splitCookies(items).map((cookie) => [cookieName(cookie), cookie]));
  return new Map(items.map((item) => [item, item]));
}

function defaultOf(option: string): Items {
  if (Object.hasOwn(DEFAULTS, option) && typeof DEFAULTS[option] === "object") return DEFAULTS[option] as Items;
  throw new Problem("invalid", `"${option.slice(0, 100)}" is not an option that holds several items.`);
}

/** Edits the items of one option. An option that is left empty goes back to its default. */
function editItems(options: Options, option: string, edit: (items: Map<string, unknown>) => void): void {
  const fallback = defaultOf(option);
  const items = byKey(option, (options[option] as Items | null | undefined) ?? fallback);
  edit(items);
  const values = [...items.values()];
  if (!values.length) options[option] = null;
  else options[option] = Array.isArray(fallback) ? values : Object.fromEntries(values as [string, unknown][]);
}

/**
 * The options with some items removed and then some added. An added item replaces one of the same name. Removing an
 * item that is not there does nothing, so a request can be repeated.
 */
export function changeItems<T extends Options>(
  saved: T,
  { add = {}, remove = {} }: Pick<ProjectChange, "add" | "remove">,
): T {
  const options = { ...saved };
  for (const [option, names] of Object.entries(remove)) {
    editItems(options, option, (items) => {
      for (const name of names) items.delete(keyOf(option, name));
    });
  }
  for (const [option, added] of Object.entries(add)) {
    editItems(options, option, (items) => {
      const schema = z.object({ [option]: optionsSchema.shape[option as keyof OptionsInput] });
      const checked = parseInput(schema, { [option]: added })[option] as Items;
      for (const [key, item] of byKey(option, checked)) items.set(key, item);
    });
  }
  return options;
}
