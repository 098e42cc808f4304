import type { Attributes } from "../attributes";
import type { Marks } from "./marks";

const ROLE =
  /^(alert(dialog)?|application|article|banner|blockquote|button|caption|cell|checkbox|code|columnheader|combobox|comment|complementary|contentinfo|definition|deletion|dialog|directory|document|emphasis|feed|figure|form|generic|grid(cell)?|group|heading|image|img|insertion|link|list(box|item)?|log|main|mark|marquee|math|menu(bar|item(checkbox|radio)?)?|meter|navigation|none|note|option|paragraph|presentation|progressbar|radio(group)?|region|row(group|header)?|scrollbar|search(box)?|section(header|footer)|separator|slider|spinbutton|status|strong|subscript|suggestion|superscript|switch|tab(le|list|panel)?|term|text(box)?|time|timer|toolbar|tooltip|tree(grid|item)?|(doc|graphics)-\w+)$/i;
const PROPERTY =
  /^aria-(actions|activedescendant|atomic|autocomplete|braille(label|roledescription)|busy|checked|(col|row)(count|index(text)?|span)|controls|current|describedby|description|details|disabled|dropeffect|errormessage|expanded|flowto|grabbed|haspopup|hidden|invalid|keyshortcuts|label(ledby)?|level|live|modal|multiline|multiselectable|orientation|owns|placeholder|posinset|pressed|readonly|relevant|required|roledescription|selected|setsize|sort|value(max|min|now|text))$/;

export function checkRole(name: string, role: string, marks: Marks): void {
  // Later words are fallbacks, so one known word is enough.
  if (role && !ROLE.test(role) && !role.split(" ").some((word) => ROLE.test(word)))
    marks.add("badAria", `<${name} role="${role}">`);
}

export function checkProperty(name: string, property: string, marks: Marks): void {
  if (!PROPERTY.test(property)) marks.add("badAria", `<${name} ${property}>`);
}

export const hasOwnName = (attributes: Attributes): boolean =>
  Boolean(attributes.get("aria-label") || attributes.get("aria-labelledby") || attributes.get("title"));
