import { type Example, link, NOINDEX, type RuleExamples } from "./example";

/** `/a` runs this code, in a real browser. */
const running = (code: string, { head = "", ...page }: Example = {}): Example => ({
  ...page,
  head: `${head}<script src="/app.js" defer></script>`,
  site: { ...page.site, "/app.js": { raw: code } },
  options: { javascript: "always" },
});

const adding = (selector: string, html: string): string =>
  `document.querySelector("${selector}").insertAdjacentHTML("beforeend", ${JSON.stringify(html)})`;
const addingWords = (count: number): string => adding("main", "<p>Boots and coats too.</p>".repeat(count / 4));
const settingCanonical = (url: string): string =>
  `document.querySelector("[rel=canonical]").href = new URL("${url}", location)`;

export const examples: Record<string, RuleExamples> = {
  "js-content": { fails: running(addingWords(80)), passes: running(addingWords(68)) },
  "js-links": {
    fails: running(adding("main", link("/x")), { site: { "/x": { linked: true, listed: true } } }),
    passes: running(adding("main", link("/b") + link("https://other.test/"))),
  },
  "js-title": {
    fails: running(`document.title = "Boots for long days in the hills, all tested"`),
    passes: running("document.title = ' ' + document.title"),
  },
  "js-canonical": {
    fails: running(settingCanonical("/a"), { canonical: "~/" }),
    passes: running(settingCanonical("/a")),
  },
  "js-noindex": {
    fails: running(`document.querySelector("[name=robots]").remove()`, { head: NOINDEX }),
    passes: running(`document.querySelector("[name=robots]").content = "none"`, { head: NOINDEX, listed: false }),
  },
  "js-error": {
    fails: running("basket.open()"),
    // Sitewalk loads no tracker, so a call of one fails only here.
    passes: running("Matomo.getTracker()", { head: '<script src="/matomo.js" defer></script>' }),
  },
};
