import { IN } from "./outline";
import type { Region, Survey } from "./survey";
import { CLUTTER, FOOTER, NAVIGATION } from "./terms";
import type { Unit } from "./units";

export const isLinks = ({ size, linkSize }: Unit | Region): boolean => linkSize >= size / 2;

export const isHeading = ({ box }: Unit): boolean => (box.within & IN.heading) !== 0;

/** A button or a label on its own, such as "Copy" or "On this page". */
export const isControl = (unit: Unit): boolean => unit.controlSize === unit.size && !isHeading(unit);

/** Whether a landmark or a class name marks a unit as the site's furniture: a menu, a sidebar, a sign-up box and so on. */
export function isFurniture({ units, regionOf, headline }: Survey, at: number): boolean {
  const unit = units[at]!;
  const { within } = unit.box;
  const isOwn = (within & (IN.main | IN.article)) !== 0;
  // A quotation's footer names its source.
  const isCredit = isOwn && (within & IN.quote) !== 0;
  if (within & (IN.nav | IN.aside | IN.dialog) || (within & IN.footer && !isCredit)) return true;
  if (within & IN.header && !isOwn && (at !== headline || unit.linkSize > 0)) return true;
  // A "menu" without links is a restaurant's.
  const excused = (isCredit ? FOOTER : 0) | (isOwn && !isLinks(unit) ? NAVIGATION : 0);
  return (regionOf[at]!.kinds & CLUTTER & ~excused) !== 0;
}

/** A button, or links in a menu or a footer. The model is not asked about these, which are many on most pages. */
export function isNeverContent({ units, regionOf }: Survey, at: number): boolean {
  const unit = units[at]!;
  const isInMenu = unit.box.within & (IN.nav | IN.footer | IN.dialog) || regionOf[at]!.kinds & (NAVIGATION | FOOTER);
  return isControl(unit) || (isInMenu !== 0 && unit.linkSize > 0.8 * unit.size);
}

/** A table of contents that comes after the text is the one from the margin. */
export function dropTrailingContents({ units }: Survey, kept: Uint8Array): void {
  const at = kept.lastIndexOf(1);
  const last = units[at];
  if (!last || last.linkSize < last.size || !/^[uo]l$/.test(last.box.name)) return;
  // Under a heading or a paragraph of its own container, the list is the author's.
  if (kept[at - 1] && units[at - 1]!.box.parent === last.box.parent && units[at - 2]?.box.parent === last.box.parent)
    return;
  if (last.lead.runs.some(({ link }) => link?.startsWith("#"))) kept[at] = 0;
}
