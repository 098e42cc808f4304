import { tryDecodeURIComponent } from "hono/utils/url";
import type * as z from "zod";
import { readOverrides } from "../analysis/overrides";
import { checkAuditSettings } from "../audit/audit";
import type { CrawlSpec } from "../engine/checkpoint";
import { ANONYMOUS_PAGES, LIMITS } from "../model/limits";
import { type CrawlOptions, limitAnonymous, optionsSchema, publicOptions, SMALL_CRAWL_PAGES } from "../model/options";
import { Problem } from "../model/problem";
import { counted } from "../model/wording";
import { checkReadOptions } from "../page/read";
import { isLlmsTxt } from "../web/document-types";
import { compilePattern } from "../web/pattern";
import { resolvePageUrl, resolveUrl, typedUrl } from "../web/url";
import { plainError } from "./input-errors";

const OPTIONS_CHARACTERS = 500_000;

/** Parses a request's JSON, or says in one sentence what is wrong with it. It never repeats a value. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, { error: plainError });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  if (issue.code === "unrecognized_keys")
    throw new Problem("invalid", `There is no option "${issue.keys[0]!.slice(0, 100)}".`);
  const name = issue.path.length > 0 ? `"${issue.path.join(".").slice(0, 100)}"` : "The request";
  const fault = issue.code === "invalid_key" ? issue.issues[0]!.message : issue.message;
  throw new Problem(
    "invalid",
    `${name} is not valid: ${fault.replace(/^Invalid input: /, "").replace(/^[A-Z]/, (first) => first.toLowerCase())}.`,
  );
}

/** Landing pages and the old URLs of a redirect map are fetched beyond `maxPages`, but never beyond the caller's cap. */
function fitChecksInCap(options: CrawlOptions, cap: number, clamped: string[]): void {
  const redirects = Object.entries(options.redirectMap);
  // One page is always left for the start.
  const landingPages = options.landingPages.slice(0, cap - 1);
  const keptRedirects = redirects.slice(0, cap - 1 - landingPages.length);
  const why = `this caller may crawl ${counted(cap, "page")} in all`;
  if (landingPages.length < options.landingPages.length)
    clamped.push(`landingPages is cut to ${landingPages.length}: ${why}.`);
  if (keptRedirects.length < redirects.length) clamped.push(`redirectMap is cut to ${keptRedirects.length}: ${why}.`);
  options.landingPages = landingPages;
  options.redirectMap = Object.fromEntries(keptRedirects);
  options.maxPages = Math.min(options.maxPages, cap - landingPages.length - keptRedirects.length);
}

export interface Frozen extends CrawlSpec {
  clamped: string[];
}

/**
 * Checks a caller's options, fills in every default, and holds them to the caller's limits. A null cap is anonymous.
 * Without `maxPages`, a crawl goes on to the cap, unless `isSmallByDefault`.
 */
export async function freezeOptions(
  input: unknown,
  pageCap: number | null,
  isSmallByDefault = pageCap === null,
): Promise<Frozen> {
  const given = parseInput(optionsSchema, input);
  const list = given.urls.filter(Boolean);
  const typed = given.url ?? list[0];
  if (typed === undefined) throw new Problem("invalid", 'Give the site to crawl as "url", or a list as "urls".');
  const mode = given.mode ?? (given.url === undefined || given.headOnly ? "list" : "links");
  if (given.headOnly && (mode === "links" || given.follow)) {
    throw new Problem(
      "invalid",
      "headOnly downloads no page, so it cannot follow links; use it with a list or a sitemap.",
    );
  }
  const start = typedUrl(typed);
  // Only a browser can tell one hash route from another.
  const resolve = given.javascript === "never" || pageCap === null ? resolveUrl : resolvePageUrl;
  const plain = (url: URL): string => resolve(url.href)!;
  const urls = [...new Set(list.map((url) => plain(typedUrl(url))))];
  const login = start.username ? tryDecodeURIComponent(`${start.username}:${start.password}`) : undefined;

  const clamped: string[] = [];
  const cap = Math.min(
    pageCap ?? ANONYMOUS_PAGES,
    given.words || given.ignoreQuery ? LIMITS.trackedPages : LIMITS.pages,
  );
  const foundPages = isSmallByDefault ? SMALL_CRAWL_PAGES : cap;
  const listedPages = urls.length + (given.follow ? foundPages : Number(given.url !== undefined));
  const wanted = given.maxPages ?? (mode === "list" ? listedPages : foundPages);
  if (wanted > cap && (given.maxPages !== undefined || urls.length > cap))
    clamped.push(
      `maxPages is ${cap}, the most that ${cap === LIMITS.trackedPages ? "this kind of crawl may have" : "this caller may crawl"}.`,
    );
  const options: CrawlOptions = {
    ...given,
    url: plain(start),
    urls,
    mode,
    maxPages: Math.min(wanted || cap, cap),
    auth: given.auth ?? login,
    // Most of what an llms.txt lists is markdown.
    documents: given.documents ?? (isLlmsTxt(start.href) || undefined),
  };
  if (pageCap === null) clamped.push(...limitAnonymous(options));
  fitChecksInCap(options, cap, clamped);

  if (JSON.stringify(publicOptions(options)).length > OPTIONS_CHARACTERS) {
    throw new Problem(
      "too-large",
      `The options are over ${OPTIONS_CHARACTERS} characters; shorten redirectMap or mute.`,
    );
  }
  await Promise.all([...options.include, ...options.exclude].map(compilePattern));
  await readOverrides(options);
  await checkAuditSettings(options);
  checkReadOptions(options);
  const isCapped = options.maxPages !== given.maxPages;
  return {
    options,
    clamped,
    isCapped,
    notices: [...clamped],
    isSchemeGuessed: !/^https?:/i.test(typed),
    isLean: false,
  };
}
