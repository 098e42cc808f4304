import { Option } from "commander";
import { LIMITS } from "../model/limits";
import type { OptionsInput } from "../model/options";
import { Problem } from "../model/problem";
import { counted } from "../model/wording";
import { typedUrl } from "../web/url";
import { readInput } from "./input";
import { say } from "./terminal";

const SHOWN_LINES = 20;
/** A path, or a file's name with an ending that no domain has. */
const FILE = /^(\/(?!\/)|(\.\.?|~|[a-z]:)[/\\])|^([^/.:]+[/\\])*[^/]+\.(csv|tsv|txt|xlsx?|json)$/i;

export const listOption = (): Option =>
  new Option("--list <FILE>", "Fetch the URLs in a text or CSV file; - is stdin").helpGroup("Crawl:");

async function readList(path: string): Promise<string[]> {
  const { readUrlList } = await import("../web/list");
  const { urls, unusable, notices } = readUrlList(await readInput(path, 4 * LIMITS.requestBytes));
  say(...unusable.slice(0, SHOWN_LINES).map(({ line, text }) => `Skipped line ${line}, which has no URL: ${text}`));
  const more = unusable.slice(SHOWN_LINES).map(({ line }) => line);
  if (more.length) {
    say(
      `Skipped ${counted(more.length, "more line")}: ${more.slice(0, 100).join(", ")}${more.length > 100 ? ", …" : "."}`,
    );
  }
  say(...notices);
  return urls;
}

/** Every URL that the user supplied, and the crawl options that hold them. */
export async function startsOf(typed: string[], list?: string): Promise<{ starts: string[]; options: OptionsInput }> {
  for (const url of typed) {
    if (FILE.test(url) && !/^localhost\b/i.test(url))
      throw new Problem("invalid", `"${url}" is not a URL. To crawl the URLs in a file, write --list before its name.`);
    typedUrl(url);
  }
  if (list !== undefined) {
    const starts = [...typed, ...(await readList(list))];
    return { starts, options: { urls: starts, mode: "list" } };
  }
  if (!typed.length) throw new Problem("invalid", "Give a URL to crawl, or a file of them with --list.");
  return { starts: typed, options: { url: typed[0], urls: typed.slice(1) } };
}
