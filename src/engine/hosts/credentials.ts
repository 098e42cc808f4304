import type { CookieJar } from "tough-cookie";
import type { CrawlOptions } from "../../model/options";
import { originOf } from "../../web/url";

type GivenCredentials = Pick<CrawlOptions, "auth" | "cookies" | "headers">;

const bareHost = (origin: string): string => origin.replace(/^https?:\/\/(www\.)?/, "");

export const hasCredentials = ({ auth, cookies, headers }: GivenCredentials): boolean =>
  Boolean(auth) || cookies.length > 0 || Object.keys(headers).length > 0;

export interface CredentialsState {
  origins: string[];
  jar: string | null;
}

/** The user's headers, password and cookies, and the origins that may see them. */
export class Credentials {
  private readonly fixed: Record<string, string>;
  private readonly origins: Set<string>;
  private jar: CookieJar | null = null;
  /** Rises whenever the site sets a cookie. */
  version = 0;

  private constructor(options: CrawlOptions) {
    this.fixed = Object.fromEntries(
      Object.entries(options.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    if (options.auth) this.fixed.authorization = `Basic ${new TextEncoder().encode(options.auth).toBase64()}`;
    const origin = originOf(options.url);
    this.origins = new Set([origin, origin.replace(/^http:/, "https:")]);
  }

  static async open(options: CrawlOptions, state?: CredentialsState): Promise<Credentials> {
    const credentials = new Credentials(options);
    for (const origin of state?.origins ?? []) credentials.origins.add(origin);
    const { cookie = "" } = credentials.fixed;
    delete credentials.fixed.cookie;
    const typed = [cookie, ...options.cookies].flatMap((line) => line.split(";")).filter((pair) => pair.trim());
    if (state?.jar) credentials.jar = (await import("tough-cookie")).CookieJar.fromJSON(state.jar);
    else if (typed.length > 0)
      await credentials.store(
        options.url,
        typed.map((pair) => `${pair}; Path=/`),
      );
    return credentials;
  }

  get state(): CredentialsState {
    return { origins: [...this.origins], jar: this.jar && JSON.stringify(this.jar) };
  }

  /** The start URL's own redirect may add or drop `www`, but not leave the host or fall back to http. */
  followStart(from: string, to: string): void {
    const [before, after] = [originOf(from), originOf(to)];
    if (!this.origins.has(before) || this.origins.has(after) || bareHost(before) !== bareHost(after)) return;
    if (before.startsWith("https:") && !after.startsWith("https:")) return;
    this.origins.add(after).add(after.replace(/^http:/, "https:"));
    for (const cookie of this.jar?.getCookiesSync(from) ?? []) {
      if (cookie.hostOnly)
        this.jar!.setCookieSync(`${cookie.cookieString()}; Path=${cookie.path}`, to, { ignoreError: true });
    }
  }

  headers(url: string): Record<string, string> {
    if (!this.origins.has(originOf(url))) return {};
    const cookie = this.jar?.getCookieStringSync(url);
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
    if (!this.origins.has(originOf(url))) return;
    const { CookieJar } = await import("tough-cookie");
    this.jar ??= new CookieJar(undefined, { looseMode: true });
    const before = this.jar.getCookieStringSync(url);
    // A browser's limits, without which a site could fill the jar for ever.
    const isFull = this.jar.serializeSync()!.cookies.length >= 100;
    for (const line of lines.slice(0, 200)) {
      const isKnown = `; ${before}`.includes(`; ${line.trim().split("=", 1)[0]}=`);
      if (line.length <= 4096 && (isKnown || !isFull)) this.jar.setCookieSync(line, url, { ignoreError: true });
    }
    if (this.jar.getCookieStringSync(url) !== before) this.version++;
  }
}
