import type { RuleExamples } from "./example";

export const examples: Record<string, RuleExamples> = {
  "og-missing": {
    fails: { edit: [/<meta property="og:image"[^>]*>/, ""] },
    passes: { edit: ['property="og:image"', 'property="og:image:url"'] },
  },
  "og-image-bad": {
    fails: { edit: [/content="[^"]*preview.png"/, 'content="/preview.png"'] },
    passes: {
      head: '<meta property="og:image:width" content="200"><meta property="og:image:height" content="200">',
      options: { resources: true },
    },
  },
  "og-url-mismatch": {
    fails: { head: '<meta property="og:url" content="~/">' },
    passes: { head: '<meta property="og:url" content="~/a/">' },
  },
  "twitter-card-missing": {
    fails: { edit: [/<meta name="twitter:card"[^>]*>/, ""] },
    passes: { edit: ['name="twitter:card"', 'property="twitter:card"'] },
  },
};
