import { wallAdvice } from "../engine/advice";
import type { CrawlSpec } from "../engine/checkpoint";
import { wallResult } from "../engine/fetch-result";
import { fileLikeness } from "../engine/frontier/link-kinds";
import { Scope } from "../engine/frontier/scope";
import type { Client } from "../engine/hosts/client";
import { RobotsFiles } from "../engine/hosts/robots-files";
import { endlessRedirects, failedStart } from "../engine/no-pages";
import { looksLikeSitemap } from "../engine/sources/sitemap-files";
import { chooseScheme, keptOut, resolveStart, unreachable } from "../engine/sources/start-url";
import { textGetter } from "../engine/sources/wordpress-api";
import type { ProbeReport } from "../model/api";
import type { Mode } from "../model/options";
import type { PageRead } from "../model/page";
import { Problem } from "../model/problem";
import { counted } from "../model/wording";
import { readPage } from "../page/read";
import { FetchFailure } from "../web/fetch-failure";
import type { HttpResponse } from "../web/http";
import { readSitemap } from "../web/sitemap";
import { originOf, resolveUrl, urlKey } from "../web/url";
import { chooseTypes, findWordPress, type GetText, listItems, type WordPressType } from "../web/wordpress";
import type { EngineEnv } from "./env";
import { lookupClient } from "./lookup-client";

type Reach = ProbeReport["modes"][number];

/** Whether a crawl would take a URL as one of its pages. */
type Takes = (url: string) => boolean;

const PAGE_BYTES = 2 * 1024 * 1024;
const SITEMAP_FILES = 4;
const CUSTOM_TYPES = 3;

const unavailable = (mode: Mode, note: string): Reach => ({ mode, available: false, pages: null, note });

function byLinks(url: string, read: PageRead, takes: Takes): Reach {
  const own = read.links.filter((link) => takes(link.url) && fileLikeness(link.url) !== "file");
  const pages = new Set([url, ...own.map((link) => link.url)].map(urlKey)).size;
  const note = read.document.shell
    ? "The start page is empty without JavaScript, so a crawl needs a browser to find its links."
    : `The start page links to ${counted(pages - 1, "other page")}. A crawl follows links, and adds what the sitemaps list.`;
  return { mode: "links", available: !read.document.shell, pages, note };
}

/** The spare is read only where the files gave nothing. */
async function bySitemap(client: Client, files: string[], spare: string | null, takes: Takes): Promise<Reach> {
  const queue = [...new Set(files)];
  let [pages, asked] = [0, 0];
  for (; asked < SITEMAP_FILES; asked++) {
    if (asked === queue.length && pages === 0 && spare && !queue.includes(spare)) queue.push(spare);
    if (asked === queue.length) break;
    let response: HttpResponse | undefined;
    try {
      response = await client.follow(queue[asked]!, { timeoutMs: client.fileTimeoutMs }, 1);
      for await (const entries of response.ok ? readSitemap(response.stream()) : []) {
        for (const { loc, isSitemap } of entries) {
          const listed = resolveUrl(loc, response.url);
          if (listed && isSitemap && queue.length < 1000 && !queue.includes(listed)) queue.push(listed);
          else if (listed && !isSitemap && takes(listed)) pages++;
        }
      }
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
    } finally {
      response?.close();
    }
  }
  const unread = queue.length - asked;
  if (pages === 0 && unread === 0) return unavailable("sitemap", "No sitemap lists pages of this site.");
  const note = `The sitemaps list ${pages} pages${unread ? `, and ${unread} more sitemaps were not read` : ""}.`;
  return { mode: "sitemap", available: true, pages, note };
}

/** `pages` is what the default types hold, and `others` what the first few custom types do. */
async function byWordPress(
  get: GetText,
  url: string,
  link: string | undefined,
  read: PageRead,
): Promise<[Reach, others: number, home: string]> {
  const isHinted =
    link?.includes("api.w.org") || read.resources.some((resource) => /\/wp-(content|includes)\//.test(resource.url));
  const site = await findWordPress(get, url, link, isHinted ? undefined : 2);
  if ("fault" in site) return [unavailable("wordpress", `${site.fault}.`), 0, url];
  const count = async (types: WordPressType[]): Promise<[total: number, text: string]> => {
    const totals: number[] = [];
    for (const type of types) totals.push((await listItems(get, site, type, 1, 1))?.total ?? 0);
    const texts = types.map((type, at) => `${type.restBase} (${totals[at]})`);
    return [totals.reduce((sum, total) => sum + total, 0), texts.join(", ")];
  };
  const usual = await chooseTypes(get, site, ["posts", "pages"]);
  const custom = site.types.filter((type) => !usual.includes(type)).slice(0, CUSTOM_TYPES);
  const [pages, listed] = await count(usual);
  const [others, more] = await count(await chooseTypes(get, { ...site, types: custom }, ["all"]));
  const note = `The REST API lists ${listed || "no posts"}${others > 0 ? `; with all types, also ${more}` : ""}.`;
  return [
    { mode: "wordpress", available: pages + others > 0, pages, note },
    others,
    site.root.replace(/(index\.php\/?)?(wp-json\/?|\?.*)$/, ""),
  ];
}

function recommend(
  modes: [Reach, Reach, Reach],
  otherTypes: number,
  isWholeInstall: boolean,
): Pick<ProbeReport, "recommended" | "reason"> {
  const [links, sitemap, { pages: posts }] = modes;
  if (posts && isWholeInstall && posts * 2 >= Math.max(sitemap.pages ?? 0, posts + otherTypes)) {
    return {
      recommended: "wordpress",
      reason: "Posts and pages are most of this site, and the REST API lists them all, without archive pages.",
    };
  }
  if (sitemap.available && (!links.available || links.pages! < 2)) {
    return { recommended: "sitemap", reason: "The start page has no links to follow, but the sitemaps list the site." };
  }
  const reason = sitemap.available
    ? "It reaches the linked pages and the sitemaps' too, and shows the link structure."
    : "No sitemap lists the site's pages, so links reach the most.";
  return { recommended: "links", reason };
}

/** Finds out, in a few requests, what each mode would reach. */
export async function probeSite(env: EngineEnv, spec: CrawlSpec, isAnonymous: boolean): Promise<ProbeReport> {
  const client = await lookupClient(env, spec.options, isAnonymous);
  const robots = new RobotsFiles(client, spec.options);
  const [url, response] = await resolveStart(
    client,
    robots,
    await chooseScheme(spec, robots, []),
    "GET",
    spec.options.maxRedirects,
  );
  if (!response) throw keptOut(url, robots.knownRefusal(url)!.state, robots.knownRefusal(url)!.detail?.note);
  const { body } = await response
    .bytes(PAGE_BYTES)
    .catch((error: FetchFailure) => Promise.reject(unreachable(url, error.cause, "")))
    .finally(() => response.close());
  const wall = wallResult(response, body);
  if (wall)
    throw new Problem(
      "unreachable",
      `${url} answered with a bot challenge (${wall.detail?.note}); ${wallAdvice(client.platform.isLocal)}`,
    );
  if (response.location) throw endlessRedirects(spec.options.url, spec.options.maxRedirects);
  if (!response.ok) throw failedStart(url, response.status, client.platform.isLocal);
  const contentType = response.headers["content-type"] ?? null;
  const isSitemap = looksLikeSitemap(spec.options.url) && !/html/i.test(contentType ?? "");
  const scope = await Scope.open(spec.options, null);
  scope.addStart(isSitemap ? `${originOf(url)}/` : spec.options.url, url);
  const takes: Takes = (other) => scope.isInternal(other) && !scope.skipReason(other) && !robots.knownRefusal(other);
  if (isSitemap) {
    const note = "The URL is not a page.";
    const modes = [
      unavailable("links", note),
      await bySitemap(client, [url], null, takes),
      unavailable("wordpress", note),
    ];
    if (!modes[1]!.available)
      throw new Problem("no-pages", `${url} is not a page, nor a sitemap that lists this site's pages.`);
    return { url, modes, recommended: "sitemap", reason: "The URL is itself a sitemap." };
  }
  const read = await readPage({ url, contentType, body }, { audited: false });
  const usual = `${originOf(url)}/sitemap.xml`;
  const named = (await robots.load(url)).rules.sitemaps.flatMap((file) => resolveUrl(file, usual) ?? []);
  const sitemap = await bySitemap(client, named, robots.knownRefusal(usual) ? null : usual, takes);
  const get = textGetter(client, robots, (other) => scope.isInternal(other));
  const [wordpress, otherTypes, home] = await byWordPress(get, url, response.headers.link, read);
  const modes: [Reach, Reach, Reach] = [byLinks(url, read, takes), sitemap, wordpress];
  // The API counts the whole install, which says little of a crawl that keeps to one of its directories.
  const isWholeInstall = scope.skipReason(home)?.state !== "outside-directory";
  return { url, modes, ...recommend(modes, otherTypes, isWholeInstall) };
}
