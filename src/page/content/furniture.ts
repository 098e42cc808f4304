import { IN } from "./outline";
import type { Survey } from "./survey";
import { FOOTER, NAVIGATION } from "./terms";
import { isControl } from "./units";

export const isFurniture = ({ furniture }: Survey, at: number): boolean => furniture[at] === 1;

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
