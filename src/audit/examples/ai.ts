import type { RuleExamples } from "./example";

export const examples: Record<string, RuleExamples> = {
  "ai-bot-policy": {
    fails: { robots: "User-agent: GPTBot\nUser-agent: OAI-SearchBot\nDisallow: /" },
    passes: { robots: "User-agent: GPTBot\nDisallow: /drafts" },
  },
  "ai-content-signal": {
    fails: { robots: "Content-Signal: ai-train=never" },
    passes: { robots: "Content-Signal: search=yes, ai-train=no" },
  },
  "llms-txt": {
    fails: { site: { "/llms.txt": { raw: "Our shop" } } },
    passes: { site: { "/llms.txt": { raw: "\uFEFF\n# Our shop" } } },
  },
  "ai-markdown": {
    fails: { all: { markdownType: "text/html" } },
    passes: { all: { markdownType: "Text/Markdown; charset=utf-8; variant=GFM" } },
  },
};
