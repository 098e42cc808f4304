// A bot is known by its User-Agent alone. Anyone can send Googlebot's, and only the address, which is not read, would tell.

/** `other` is any other search engine's crawler. `sitewalk` is this program, whose own crawls are no traffic. */
export type Bot = "googlebot" | "ai" | "other" | "sitewalk";

const NAMES: Record<Bot, string[]> = {
  googlebot: ["Googlebot"],
  // biome-ignore format: a name a line would fill a screen
  ai: [
    "GPTBot", "OAI-SearchBot", "ChatGPT-User", "ClaudeBot", "Claude-SearchBot", "Claude-User", "Claude-Web",
    "anthropic-ai", "PerplexityBot", "Perplexity-User", "CCBot", "Bytespider", "Amazonbot", "meta-externalagent",
    "meta-externalfetcher", "DuckAssistBot", "MistralAI-User", "cohere-ai", "Google-CloudVertexBot", "YouBot", "Diffbot",
  ],
  other: [
    "bingbot",
    "Applebot",
    "DuckDuckBot",
    "YandexBot",
    "Baiduspider",
    "SeznamBot",
    "PetalBot",
    "Qwantbot",
    "Yeti",
  ],
  sitewalk: ["Sitewalk"],
};

const BY_NAME = new Map(
  (Object.keys(NAMES) as Bot[]).flatMap((bot) => NAMES[bot].map((name): [string, Bot] => [name.toLowerCase(), bot])),
);
// Feed readers and chat apps call themselves "like Googlebot".
const ANY_NAME = new RegExp(`(?<!like )\\b(${[...BY_NAME.keys()].join("|")})\\b`, "i");

export const botOf = (userAgent: string): Bot | undefined =>
  BY_NAME.get(ANY_NAME.exec(userAgent)?.[1]?.toLowerCase() ?? "");
