// Signs that a page which has some text still leaves its content to scripts. They are narrow on purpose: most static
// pages have scripts too, and a static site must not start a browser.

/** A page with more words than this has its content, whatever its scripts add. */
const THIN_WORDS = 150;
const NEARLY_EMPTY_WORDS = 50;

/** An empty `main`, or a loading notice. */
const PLACEHOLDER =
  /<main\b[^<>]{0,300}>\s*(<div\b[^<>]{0,300}>\s*<\/div>\s*)?<\/main>|>\s*Loading( [a-z ]{1,20})?(\.{3}|…|&hellip;)\s*<| aria-busy="true"/;
/** A template that Vue, Angular or Alpine has yet to fill in. A manual's examples are in `code`, and do not count. */
const UNFILLED_TEMPLATE =
  / (v-for|x-for|ng-repeat)=|<(h\d|p|div|li|td)\b[^<>]{0,300}(>\s*\{\{ ?[\w.]+ ?\}\}\s*<| (x-text|x-html|v-text|v-html|ng-bind)=)/;
/** A part that htmx or Turbo fetches without waiting for a click. */
const FETCHED_PART = /hx-trigger=["']?(load|revealed|intersect)\b|<turbo-frame\b[^<>]{0,300} src=/;
/** An empty element that is named for content, as in `<div id="product-list"></div>`. */
const EMPTY_CONTAINER =
  /<(div|section|article|ul|tbody)\b[^<>]{0,200} id=["']?(?![\w-]*search)([\w-]*[-_])?(app|root|content|main|view|outlet|products?|posts|items|list|grid|results|catalog|feed)["' >][^<>]{0,200}>?\s*<\/\1>/i;
const EMPTY_CUSTOM_ELEMENT = /<([a-z]+-[a-z-]*(app|root|page|view|shell))\b[^<>]{0,300}>\s*<\/\1>/;
const INLINE_SCRIPT = /<script\b(?![^<>]{0,300}(?:json|\bsrc=))[^<>]{0,300}>([\s\S]*?)(?:<\/script|$)/gi;
/** Writing a year, a script tag or a fixed word, as a toggle does, is not writing content. */
const WRITES =
  /document\.write(ln)?\((?!\s*(unescape|\(?new Date|["']<script))|\.innerHTML\s*\+?=(?!=|\s*(["'][^<"']*["']\s*[;}\n]|\(?new Date))|insertAdjacentHTML/;
const LEAVES = /\blocation(\.href)?\s*=[^=]|\blocation\.(replace|assign)\(/;
const WAITS_FOR_USER = /click|change|submit|key(up|down|press)/i;

const makesPage = (script: string): boolean =>
  WRITES.test(script) || (LEAVES.test(script) && !WAITS_FOR_USER.test(script));

/** Whether running a page's scripts is worth a try. `html` is a page that has scripts, and `words` words of its own. */
export function mayNeedScripts(html: string, words: number): boolean {
  if (words >= THIN_WORDS) return false;
  if ([PLACEHOLDER, UNFILLED_TEMPLATE, FETCHED_PART, EMPTY_CONTAINER].some((sign) => sign.test(html))) return true;
  if (words >= NEARLY_EMPTY_WORDS) return false;
  if (words === 0 || EMPTY_CUSTOM_ELEMENT.test(html)) return true;
  return [...html.matchAll(INLINE_SCRIPT)].some(([, script]) => makesPage(script!));
}
