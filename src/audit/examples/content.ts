import type { RuleExamples } from "./example";
import { type ExamplePage, jsonLd, linkTo, NOINDEX } from "./example";

const numbered = (from: number, to: number): string =>
  Array.from({ length: to - from }, (_, n) => `word${from + n}`).join(" ");

const EMPTY_CATEGORY: ExamplePage = {
  text: 0,
  body: '<div class="no-results">Nothing here yet.</div>',
  edit: ["<body>", '<body class="archive">'],
};
const ATTACHMENT: ExamplePage = { text: 0, edit: ["<body>", '<body class="attachment attachmentid-7">'] };
const KEYWORDS = "cheap boots, best boots, boots online";
const LOGIN = '<form><label>Name <input name="name"></label><label>Password <input type="password"></label></form>';

export const examples: Record<string, RuleExamples> = {
  "content-thin": {
    fails: { text: 40 },
    passes: { text: "今天的天气很好我们去公园散步。".repeat(60) },
  },
  "content-duplicate": {
    fails: () => ({ text: numbered(0, 220), h1: "Boots", site: { "/b": { text: numbered(0, 220), h1: "Boots" } } }),
    passes: () => ({
      ...linkTo({ text: numbered(0, 220), h1: "Boots", canonical: "~/a" }),
      text: numbered(0, 220),
      h1: "Boots",
    }),
  },
  "content-near-duplicate": {
    fails: () => ({ text: numbered(0, 400), site: { "/b": { text: numbered(2, 402) } } }),
    passes: () => ({ text: numbered(0, 400), site: { "/b": { text: numbered(100, 500) } } }),
  },
  "content-text-ratio": {
    fails: { text: 200, body: `<!--${" ".repeat(14_000)}-->` },
    passes: { text: 200, body: `<!--${" ".repeat(11_000)}-->` },
  },
  "content-placeholder": {
    fails: { body: "<p>Lorem ipsum dolor sit amet, consectetur adipiscing elit.</p>" },
    passes: { body: "<pre>Lorem ipsum dolor sit amet</pre>" },
  },
  "content-mojibake": {
    fails: { body: "<p>Our cafÃ© is open daily, and itâ€™s warm.</p>" },
    passes: { body: "<p>SÃO PAULO, a café; NÃO.</p>" },
  },
  "content-dates-disagree": {
    fails: {
      head: `<meta property="article:published_time" content="2021-05-01">${jsonLd({ "@type": "Article", datePublished: "2024-03-14" })}`,
    },
    passes: {
      head: `<meta property="article:published_time" content="2024-03-14T23:00:00-08:00">${jsonLd({ "@type": "Article", datePublished: "2024-03-14" })}`,
    },
  },
  "content-raw-code": {
    fails: { body: "<p>[contact-form-7 id=”12″ title=”Ask us”]</p>" },
    passes: { body: '<p>Write <code>[gallery ids="1"]</code> there [see below].</p>' },
  },
  "content-stuffing": {
    fails: { body: `<p>${"Buy cheap boots, best walking boots, boots online. ".repeat(3)}</p>` },
    passes: {
      body: `<ul>${"<li>Walking boots</li>".repeat(12)}</ul><p>${"boots.lace(left) ".repeat(9)}</p><p>${"Boots fit, ".repeat(8)}${numbered(0, 60)}</p>`,
    },
  },
  "content-hidden": {
    fails: { body: `<div style="display:none">${KEYWORDS}</div>` },
    passes: {
      body: `<div id="tab" style="display:none">${KEYWORDS}</div><p style="display:none">This is for talk about our boots.</p>`,
    },
  },
  "content-empty-listing": { fails: linkTo(EMPTY_CATEGORY), passes: linkTo({ ...EMPTY_CATEGORY, head: NOINDEX }) },
  "content-attachment-page": { fails: linkTo(ATTACHMENT), passes: linkTo({ ...ATTACHMENT, head: NOINDEX }) },
  "content-tool-page": {
    fails: linkTo({ h1: "Welcome back", text: 0, body: LOGIN }),
    passes: linkTo({ h1: "How to log in" }),
  },
};
