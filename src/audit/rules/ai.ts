import { robotsFor } from "../../web/robots";
import { CONVENTION } from "../basis";
import { probed, ROBOTS, ROBOTS_TEXT } from "../needs";
import type { Rule } from "../rule";
import { wholeSite } from "../visit";
import { robotsFile } from "./robots";

const SEARCH_BOTS = ["OAI-SearchBot", "Claude-SearchBot", "PerplexityBot", "DuckAssistBot", "Applebot"];
const OTHER_BOTS = [
  "GPTBot",
  "ClaudeBot",
  "CCBot",
  "meta-externalagent",
  "Bytespider",
  "Amazonbot",
  "Google-Extended",
  "Applebot-Extended",
  "ChatGPT-User",
  "Claude-User",
  "Perplexity-User",
];

export const ai: Rule[] = [
  {
    id: "ai-bot-policy",
    area: "crawlability",
    severity: "info",
    basis: CONVENTION,
    title: "robots.txt shuts out AI crawlers",
    needs: [ROBOTS],
    why: "Refusing bots that collect training data does no harm in search. Refusing a search bot keeps the site out of that assistant's answers, and is rated low.",
    fix: ["If you want to be cited, allow the search bots and refuse only those that train."],
    check: wholeSite(({ site }) => {
      const file = site.crawl.site.robots!;
      if (!site.hasDisallow || site.whollyBlocked) return false;
      const refused = (bots: string[]) =>
        bots.filter((bot) => !robotsFor(file, bot).verdict(site.startUrl).allowed).join(", ");
      const [search, others] = [refused(SEARCH_BOTS), refused(OTHER_BOTS)];
      return [
        search && { url: file.url, value: `search bots: ${search}`, severity: "low" as const },
        others && { url: file.url, value: `training and assistants: ${others}` },
      ];
    }),
  },
  {
    id: "ai-content-signal",
    area: "crawlability",
    severity: "info",
    basis: CONVENTION,
    title: "Content-Signal line is malformed",
    needs: [ROBOTS_TEXT],
    why: "Crawlers that honour it cannot tell what you allow.",
    fix: ["Write it as Content-Signal: search=yes, ai-input=yes, ai-train=no."],
    check: robotsFile(({ text }) =>
      text
        .match(/^[ \t]*content-signal\s*:[^#\r\n]{0,300}/gim)
        ?.find(
          (line) =>
            !/:\s*(\/\S*\s+)?([\w-]+\s*=\s*\w+\s*(,\s*|$))+$/.test(line) ||
            /(search|ai-input|ai-train)\s*=(?!\s*(yes|no)\b)/i.test(line),
        ),
    ),
  },
  {
    id: "llms-txt",
    area: "content",
    severity: "info",
    basis: CONVENTION,
    title: "llms.txt is absent or malformed",
    needs: [probed("llmsTxt")],
    why: "Some AI tools read it as a guide to the site. Google Search does not.",
    fix: ["Publish this crawl's llms.txt export at /llms.txt."],
    check: wholeSite(({ site }) => {
      const { found, fault } = site.gathered.checks!.llmsTxt!;
      return (!found || fault) && { url: `${site.origin}/llms.txt`, value: fault ?? "not found" };
    }),
  },
  {
    id: "ai-markdown",
    area: "content",
    severity: "info",
    basis: CONVENTION,
    title: "The site does not offer markdown",
    needs: [probed("markdown")],
    why: "Agents that ask for text/markdown get HTML, which costs them several times the tokens.",
    fix: ["Answer Accept: text/markdown with the page's markdown, and send Vary: Accept."],
    check: wholeSite(({ site }) => !site.gathered.checks!.markdown && "Accept: text/markdown is answered with HTML"),
  },
];
