/** One item of a list as text. An object, such as a redirect's hop, gives its fields. */
export const itemText = (item: unknown): string =>
  typeof item === "object" && item !== null ? Object.values(item).join(" ") : String(item);

/** A value as one cell shows it. */
export const textOf = (value: unknown): string =>
  Array.isArray(value) ? value.map(itemText).join(" | ") : String(value ?? "");
