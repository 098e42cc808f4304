import robotsParser from "robots-parser";
import type { RobotsFile } from "../../model/site";
import { resolveUrl } from "../url";
import { type Rule, ruleFinder } from "./match";

export interface Verdict {
  allowed: boolean;
  /** The number of the line that decided, counted from 1. */
  line: number | null;
  /** That line as it was written. If the URL is refused without any line, this is a sentence that says why. */
  text: string | null;
}

export interface Robots {
  verdict(url: string): Verdict;
  crawlDelayMs: number;
  sitemaps: string[];
}

const ALLOWED: Verdict = { allowed: true, line: null, text: null };
const TOO_COSTLY = "robots.txt has too many wildcard rules to check against this URL.";
const BROWSER_TOKEN =
  /^(mozilla|applewebkit|khtml|gecko|chrome|chromium|headlesschrome|crios|safari|firefox|fxios|version|mobile|edg\w*|opr|opera|presto|trident|msie|samsungbrowser|vivaldi|yabrowser|ubuntu|like)$/i;
const RECORD = /^\s*(user[- ]?agent|allow|disallow|crawl-delay|sitemap)(?:\s*:|\s)([^#]*)/i;

/** The name by which robots.txt addresses a User-Agent, such as "Googlebot". */
export function productToken(userAgent: string): string {
  const products = userAgent.replace(/\([^)]*\)?/g, " ").split(/\s+/);
  const names = [
    /^Mozilla\b/i.test(userAgent) ? /compatible[;,]\s*([\w-]+)/i.exec(userAgent)?.[1] : undefined,
    /([\w-]{0,40}(?:bot|crawler|spider))\/\d/i.exec(userAgent)?.[1],
    ...products.map((product) => /^[a-z\d][\w-]*/i.exec(product)?.[0]),
  ];
  return names.find((name) => name && !BROWSER_TOKEN.test(name)) ?? "Sitewalk";
}

/**
 * Parses a copy of the file that keeps its line numbers. Records that are not in `keys` are blanked, because they must
 * not end a group. Each agent is renamed `us`, `*` or `other`, and named once in a group, because robots-parser copies
 * every rule for each agent.
 */
function parse(lines: string[], token: string, keys: string[]): ReturnType<typeof robotsParser> {
  const named = new Set<string>();
  const mended = lines.map((line) => {
    const [, written = "", value = ""] = RECORD.exec(line) ?? [];
    const key = written.toLowerCase();
    if (key.startsWith("user")) {
      const name = /^(\*(?!\S)|[\w-]*)/.exec(value.trim())![0].toLowerCase();
      const agent = name === "*" ? name : name === token ? "us" : "other";
      if (named.has(agent)) return "";
      named.add(agent);
      return `user-agent:${agent}`;
    }
    if (!keys.includes(key)) return "";
    named.clear();
    return `${key}:${value}`;
  });
  // The empty rule makes a last group count even though it has no rules.
  return robotsParser("http://site.test/", `${mended.join("\n")}\nallow:`);
}

const fixed = (verdict: Verdict): Robots => ({ verdict: () => verdict, crawlDelayMs: 0, sitemaps: [] });

/** What a robots.txt means for one crawler, by RFC 9309. */
export function robotsFor(file: RobotsFile, userAgent: string): Robots {
  if (file.status === 0 || file.status === 429 || file.status >= 500) {
    const what = file.status ? `answered ${file.status}` : `could not be fetched (${file.cause ?? "no answer"})`;
    return fixed({ allowed: false, line: null, text: `robots.txt ${what}, which closes the whole site to crawlers.` });
  }
  if (file.status >= 300 || !file.text) return fixed(ALLOWED);

  const lines = file.text.toWellFormed().split(/\r\n?|\n/);
  // The last line of a file that was cut off may be half a rule, which would match more than the whole rule.
  if (file.cut) lines.pop();
  const token = productToken(userAgent).toLowerCase();
  const groups = (parse(lines, token, ["allow", "disallow"]) as unknown as { _rules: Record<string, Rule[]> })._rules;
  const rules = groups.us ?? groups["*"] ?? [];
  const findRule = ruleFinder(rules);
  const delay = parse(lines, token, ["allow", "disallow", "crawl-delay"]).getCrawlDelay("us") ?? 0;

  function verdict(url: string): Verdict {
    if (!rules.length) return ALLOWED;
    const target = url.replace(/^[a-z]+:\/\/[^/?#]*|#.*/gi, "").toWellFormed();
    const rule = target === "/robots.txt" ? null : findRule(target.startsWith("/") ? target : `/${target}`);
    if (!rule) return ALLOWED;
    if (rule === "too-costly") return { allowed: false, line: null, text: TOO_COSTLY };
    return { allowed: rule.allow, line: rule.lineNumber, text: lines[rule.lineNumber - 1]!.trim().slice(0, 300) };
  }

  const sitemaps = parse(lines, token, ["sitemap"]).getSitemaps();
  return {
    verdict,
    crawlDelayMs: Number.isFinite(delay) && delay > 0 ? Math.round(delay * 1000) : 0,
    sitemaps: [...new Set(sitemaps.flatMap((written) => resolveUrl(written, file.url) ?? []))],
  };
}
