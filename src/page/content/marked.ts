import { IN } from "./outline";
import { CLUTTER, FOOTER, NAVIGATION } from "./terms";
import { isLinks, type Unit } from "./units";

/** Whether a landmark or a class name marks a unit as the site's furniture: a menu, a sidebar, a sign-up box and so on. */
export function isMarkedAsFurniture(unit: Unit, kinds: number, isHeadline: boolean): boolean {
  const { within } = unit.box;
  const isOwn = (within & (IN.main | IN.article)) !== 0;
  // A quotation's footer names its source.
  const isCredit = isOwn && (within & IN.quote) !== 0;
  if (within & (IN.nav | IN.aside | IN.dialog) || (within & IN.footer && !isCredit)) return true;
  if (within & IN.header && !isOwn && (!isHeadline || unit.linkSize > 0)) return true;
  // A "menu" without links is a restaurant's.
  const excused = (isCredit ? FOOTER : 0) | (isOwn && !isLinks(unit) ? NAVIGATION : 0);
  return (kinds & CLUTTER & ~excused) !== 0;
}
