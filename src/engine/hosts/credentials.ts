import type { CrawlOptions } from "../../model/options";
import { originOf } from "../../web/url";
import { Cookies, type CookiesState } from "./cookies";

type GivenCredentials = Pick<CrawlOptions, "auth" | "cookies" | "headers">;

const bareHost = (origin: string): string => origin.replace(/^https?:\/\/(www\.)?/, "");

export const hasCredentials = ({ auth, cookies, headers }: GivenCredentials): boolean =>
  Boolean(auth) || cookies.length > 0 || Object.keys(headers).length > 0;

export interface CredentialsState extends CookiesState {
  origins: string[];
}

/** The user's headers, password and cookies, and the origins that may see them. */
export class Credentials {
  private readonly fixed: Record<string, string>;
  private readonly origins: Set<string>;
  private readonly areGiven: boolean;

  private constructor(
    options: CrawlOptions,
    headers: Record<string, string>,
    readonly cookies: Cookies,
  ) {
    this.fixed = headers;
    if (options.auth) this.fixed.authorization = `Basic ${new TextEncoder().encode(options.auth).toBase64()}`;
    const origin = originOf(options.url);
    this.origins = new Set([origin, origin.replace(/^http:/, "https:")]);
    this.areGiven = hasCredentials(options);
  }

  static async open(options: CrawlOptions, state?: CredentialsState): Promise<Credentials> {
    const { cookie = "", ...headers } = Object.fromEntries(
      Object.entries(options.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const typed = [cookie, ...options.cookies].flatMap((line) => line.split(";")).filter((pair) => pair.trim());
    const credentials = new Credentials(options, headers, await Cookies.open(state, options.url, typed));
    for (const origin of state?.origins ?? []) credentials.origins.add(origin);
    return credentials;
  }

  get state(): CredentialsState {
    return { origins: [...this.origins], ...this.cookies.state };
  }

  /** The start URL's own redirect may add or drop `www`, but not leave the host or fall back to http. */
  followStart(from: string, to: string): void {
    // A consent gate or a link that logs in redirects from a URL of its own. A home page that redirects is neither.
    if (from !== `${originOf(from)}/` || from === to) this.cookies.keep(from);
    const [before, after] = [originOf(from), originOf(to)];
    if (!this.origins.has(before) || this.origins.has(after) || bareHost(before) !== bareHost(after)) return;
    if (before.startsWith("https:") && !after.startsWith("https:")) return;
    this.origins.add(after).add(after.replace(/^http:/, "https:"));
    this.cookies.copyHost(from, to);
  }

  /** The start URL's redirects have ended here. For a user who is logged in, its cookies are part of the session. */
  endStart(url: string): void {
    if (this.areGiven) this.cookies.keep(url);
    else this.cookies.keepSpare(url);
  }

  headers(url: string): Record<string, string> {
    if (!this.origins.has(originOf(url))) return {};
    const cookie = this.cookies.header(url);
    return cookie ? { ...this.fixed, cookie } : this.fixed;
  }

  /**
   * The same for a request that a rendered page makes. Another site's page gets none, or its scripts could act as the
   * user. `tabCookies` are those that the page has been given or has set, which are newer than the jar's.
   */
  headersForPage(url: string, pageUrl: string, tabCookies = ""): Record<string, string> {
    const headers = this.origins.has(originOf(pageUrl)) ? this.headers(url) : {};
    if (!headers.cookie || !tabCookies) return headers;
    const pairs = `${headers.cookie}; ${tabCookies}`.split("; ");
    const byName = new Map(pairs.map((pair) => [pair.split("=", 1)[0], pair]));
    return { ...headers, cookie: [...byName.values()].join("; ") };
  }

  async store(url: string, lines: string[]): Promise<void> {
    if (this.origins.has(originOf(url))) await this.cookies.receive(url, lines);
  }
}
