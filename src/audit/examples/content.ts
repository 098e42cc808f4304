import type { RuleExamples } from "./example";
import { jsonLd, linkTo } from "./example";

const numbered = (from: number, to: number): string =>
  Array.from({ length: to - from }, (_, n) => `word${from + n}`).join(" ");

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
};
