import type { Attributes } from "../attributes";
import { line } from "../text";

/** A picture or frame so small that it only counts visitors. */
export const isPixel = (attributes: Attributes): boolean =>
  Number.parseInt(attributes.get("width") ?? "", 10) <= 2 || Number.parseInt(attributes.get("height") ?? "", 10) <= 2;

/** The text of the link to a frame or a player, or null for one that only decorates or tracks. */
export function embedTitle(name: string, attributes: Attributes): string | null {
  const isPlayer = name === "video" || name === "audio";
  const isDecoration = isPlayer ? !attributes.has("controls") : isPixel(attributes);
  if (isDecoration || attributes.get("aria-hidden") === "true") return null;
  // A sign stands in for a missing title, since it reads the same in any language.
  return line(attributes.get("title") ?? attributes.get("aria-label"), 200) ?? (isPlayer ? "▶" : "↗");
}

/** The address that a frame or a player shows once its lazy loader has run. */
export const embedSource = (attributes: Attributes): string | undefined =>
  attributes.get("data-src") || attributes.get("data-lazy-src") || attributes.get("src");
