// How the URLs in a user's file relate to the site of a crawl.
import { hash32 } from "../model/hash";
import { LIMITS } from "../model/limits";
import { isUrlLike } from "../web/list/table";
import { hostWithoutWww, originOf, resolveUrl, typedUrl, urlKey } from "../web/url";

export const isPath = (cell: string): boolean => /^\/(?!\/)/.test(cell);

export const isUrlOrPath = (cell: string): boolean => isPath(cell) || isUrlLike(cell);

export const pathOf = (url: string): string => url.slice(originOf(url).length);

/** The same for all the spellings of a path, on any host. It takes a URL or a path. */
export const pathHash = (url: string): number =>
  hash32(urlKey(`http://host${url.startsWith("/") ? url : pathOf(url)}`));

export class Site {
  readonly origin: string;
  private readonly host: string;
  private readonly alias: string | undefined;

  /** URLs on the host `alias` are moved to this site, so that a file about the live site fits a crawl of its copy. */
  constructor(
    readonly startUrl: string,
    alias?: string,
  ) {
    this.origin = originOf(startUrl);
    this.host = hostWithoutWww(startUrl);
    this.alias = alias && hostWithoutWww(typedUrl(alias).href);
  }

  /** Whether a URL is on the site's host, with or without www, and by either scheme. */
  has(url: string): boolean {
    return hostWithoutWww(url) === this.host;
  }

  /** The same for a host's name in a log, which does not say on which port visitors reach it. */
  hasHostName(name: string): boolean {
    const bare = name.replace(/^www\./, "");
    return [this.host, this.alias].some((host) => host?.replace(/:\d+$/, "") === bare);
  }

  /** The URL that a cell names, or null if it names none. */
  resolve(cell: string): string | null {
    // U+FFFD stands for a byte that was not UTF-8, so the URL is no longer the one that was saved.
    if (!isUrlOrPath(cell) || /[\n\uFFFD]/.test(cell)) return null;
    const url = isPath(cell) ? resolveUrl(this.origin + cell) : this.absolute(cell);
    if (!url || url.length > LIMITS.urlLength) return null;
    return hostWithoutWww(url) === this.alias ? this.origin + pathOf(url) : url;
  }

  /** A URL of the site is stored as its path, so that it still fits a project's runs after a move to https. */
  shorten(url: string): string {
    return originOf(url) === this.origin ? pathOf(url) : url;
  }

  private absolute(cell: string): string | null {
    if (/^https?:/i.test(cell)) return resolveUrl(cell);
    const url = resolveUrl(`https://${cell.replace(/^\/\//, "")}`);
    return url && this.has(url) ? url.replace("https:", new URL(this.origin).protocol) : url;
  }
}
