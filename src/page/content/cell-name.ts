import type { Attributes } from "../attributes";
import { line } from "../text";

const TICK = /(?:^|[ _-])(?:check|checkmark|tick)(?:$|[ _-])/;
const CROSS = /(?:^|[ _-])(?:times|xmark|cross|close)(?:$|[ _-])|-x(?: |$)/;

/** What an icon with no name shows, where its element or its class tells. */
function signOf(name: string, attributes: Attributes): string {
  if (name === "input" && attributes.get("type") === "checkbox") return attributes.has("checked") ? "☑" : "☐";
  const classes = name === "i" || name === "svg" || name === "span" ? (attributes.class ?? "") : "";
  return TICK.test(classes) ? "✓" : CROSS.test(classes) ? "✗" : "";
}

/** Gathers the accessible name of a table cell, for when the cell turns out to hold only an icon. */
export class CellName {
  /** The `href` of the link that the icon is. */
  link: string | null = null;
  /** Text for screen readers, or a drawing's title. */
  spoken = "";
  /** The word that an icon font draws as a picture. */
  ligature = "";
  private label = "";
  private sign = "";

  open(name: string, attributes: Attributes): void {
    if (attributes.first === null) return;
    if (name === "a") this.link ??= attributes.href ?? null;
    this.label ||= attributes.get("aria-label") ?? attributes.get("title") ?? "";
    this.sign ||= signOf(name, attributes);
  }

  get text(): string | null {
    return line(this.spoken.trim() || this.label || this.ligature.trim() || this.sign, 200);
  }
}
