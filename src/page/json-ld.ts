import { line } from "./text";

type Entity = Record<string, unknown>;

const MOST_NESTING = 64;

const isEntity = (value: unknown): value is Entity => typeof value === "object" && value !== null;

const isShallow = (value: unknown, room: number): boolean =>
  !isEntity(value) || (room > 0 && Object.values(value).every((child) => isShallow(child, room - 1)));

/** The values of one JSON-LD script; none if it is not JSON, or too deep to store. */
export function parseJsonLd(text: string): unknown[] {
  try {
    const value: unknown = JSON.parse(text);
    return isShallow(value, MOST_NESTING) ? [value].flat().filter(isEntity) : [];
  } catch {
    return [];
  }
}

/** The top-level entities, with `@graph` and `mainEntity` unwrapped. */
export function jsonLdEntities(values: unknown[], found: Entity[] = []): Entity[] {
  for (const entity of values) {
    if (!isEntity(entity)) continue;
    found.push(entity);
    for (const inner of [entity["@graph"], entity.mainEntity]) {
      if (isEntity(inner)) jsonLdEntities(Array.isArray(inner) ? inner : [inner], found);
    }
  }
  return found;
}

/** The first value that a top-level entity has for a property. */
export const jsonLdValue = (values: unknown[], property: string): unknown =>
  jsonLdEntities(values).find((entity) => entity[property])?.[property];

/** The name of a person or of several, who may be given by reference. */
export function nameOf(value: unknown, values: unknown[]): string | null {
  const names = [value ?? []]
    .flat()
    .slice(0, 20)
    .map((one: unknown) => {
      if (!isEntity(one)) return one;
      return one.name ?? jsonLdEntities(values).find((entity) => one["@id"] && entity["@id"] === one["@id"])?.name;
    });
  return line(names.filter((name) => typeof name === "string").join(", "));
}
