import { tryDecode } from "hono/utils/url";
import { Problem } from "../model/problem";
import { originOf } from "./url";

export type Matcher = (url: string) => boolean;

/**
 * Compiles a user's regular expression for URLs, which then runs in linear time. It matches anywhere in a URL, as it
 * is stored or as people read it, so `über` matches `%C3%BCber`. `^` is the start of the URL or of its path.
 */
export async function compilePattern(pattern: string): Promise<Matcher> {
  const { RE2JS } = await import("re2js");
  try {
    const compiled = RE2JS.compile(pattern.normalize());
    const isAnchored = pattern.includes("^");
    const matches = (url: string): boolean =>
      compiled.test(url) || (isAnchored && url.startsWith("http") && compiled.test(url.slice(originOf(url).length)));
    return (url) => matches(url) || (url.includes("%") && matches(tryDecode(url, decodeURI).normalize()));
  } catch (error) {
    const cause = (error as Error).message.replace("error parsing regexp: ", "");
    throw new Problem(
      "invalid",
      `"${pattern}" is not a regular expression (${cause}); for "anything", write .* and not *.`,
    );
  }
}
