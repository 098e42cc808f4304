import { KINDS } from "../content/callouts";
import { type Block, type Box, IN } from "../content/outline";
import { collapse } from "../text";

const TITLE_CLASS = /title|heading|header|label|caption/i;
const STARTS_WITH_KIND = new RegExp(`^[^a-z]{0,5}(?:${KINDS.join("|")}|see also)\\b`, "i");
const LONGEST_TITLE = 200;

/** Whether the first block of a callout is its title. */
export function isCalloutTitle(block: Block, callout: Box): boolean {
  if (block.size > LONGEST_TITLE || block.box.within & IN.pre) return false;
  for (let box = block.box; box !== callout; box = box.parent!) {
    if (box.end - box.first > 2) break;
    const isTitle = box.name === "summary" || box.name === "th" || box.within & ~callout.within & IN.heading;
    if (isTitle || TITLE_CLASS.test(box.attributes.class ?? "")) return true;
  }
  return (
    collapse(block.text) === callout.attributes.label || (block.box === callout && TITLE_CLASS.test(block.inlineClass))
  );
}

/** A callout's first line, from its kind, its title in markdown and the text that follows. It is "" if it would add nothing. */
export function calloutHeading(kind: string, title: string, text: string): string {
  const name = kind === "seealso" ? "See also" : kind.charAt(0).toUpperCase() + kind.slice(1);
  // The page's own word for the kind is better than a class, which often only picks a colour.
  const isNamed = STARTS_WITH_KIND.test(title || text);
  const heading = (isNamed ? [title] : [name, title]).filter(Boolean).join(": ");
  return heading && `**${heading}**`;
}
