import { LIMITS } from "../../model/limits";
import type { RobotsFile } from "../../model/site";
import { FetchFailure } from "../../web/fetch-failure";
import { robotsFor } from "../../web/robots";
import { originOf, withoutFragment } from "../../web/url";
import { type NoPage, noPage } from "../fetch-result";
import { type Client, LONGEST_WAIT_MS } from "./client";
import type { LoadedRobots } from "./host";

/** RFC 9309 lets a crawler keep robots.txt for a day. */
const KEPT_MS = 24 * 3_600_000;
/** How long a good copy stays in use when the site fails to give a new one. */
const ASK_AGAIN_MS = 3_600_000;

async function fetchRobots(client: Client, url: string): Promise<RobotsFile> {
  try {
    const response = await client.follow(url, { timeoutMs: client.fileTimeoutMs });
    try {
      if (!response.ok) return { url, status: response.status, text: "", cut: false };
      response.restartTimeout(2 * client.fileTimeoutMs);
      const { body, cut } = await response.bytes(LIMITS.robotsBytes);
      return { url, status: response.status, text: new TextDecoder().decode(body), cut };
    } finally {
      response.close();
    }
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    return { url, status: 0, cause: error.cause, text: "", cut: false };
  }
}

const isServerFault = ({ status }: RobotsFile): boolean => status === 429 || status >= 500;

/** Fetches each origin's robots.txt when it is first needed, and again once it has expired. Its `Host` keeps it. */
export class RobotsFiles {
  private readonly loading = new Map<string, Promise<LoadedRobots>>();

  constructor(
    private readonly client: Client,
    private readonly options: { userAgent: string; ignoreRobots: boolean },
    private readonly onFetch?: (file: RobotsFile) => void,
  ) {}

  /** Puts a file into force, with its Crawl-delay. */
  adopt(file: RobotsFile): LoadedRobots {
    const { hosts } = this.client;
    const loaded = { file, rules: robotsFor(file, this.options.userAgent) };
    const { pace } = hosts.of(file.url);
    if (!this.options.ignoreRobots && loaded.rules.crawlDelayMs <= LONGEST_WAIT_MS)
      pace.crawlDelayMs = Math.max(pace.crawlDelayMs, loaded.rules.crawlDelayMs);
    hosts.keepRobots(loaded);
    return loaded;
  }

  async load(url: string): Promise<LoadedRobots> {
    const known = this.client.hosts.robotsOf(url);
    if (known && Date.now() < (known.file.expiresAt ?? 0)) return known;
    const origin = originOf(url);
    const loading =
      this.loading.get(origin) ?? this.fetch(origin, known?.file).finally(() => this.loading.delete(origin));
    this.loading.set(origin, loading);
    return loading;
  }

  private async fetch(origin: string, expired?: RobotsFile): Promise<LoadedRobots> {
    const fetched = await fetchRobots(this.client, `${origin}/robots.txt`);
    const file =
      expired && (fetched.cause || isServerFault(fetched))
        ? { ...expired, expiresAt: Date.now() + ASK_AGAIN_MS }
        : { ...fetched, expiresAt: Date.now() + KEPT_MS };
    this.onFetch?.(file);
    return this.adopt(file);
  }

  /** Why a URL may not be requested, going by a robots.txt that is in memory. It fetches nothing. */
  knownRefusal(url: string, loaded = this.client.hosts.robotsOf(url)): NoPage | null {
    if (!loaded || this.options.ignoreRobots) return null;
    const { file, rules } = loaded;
    if (file.cause === "private") return noPage("private", 0, { cause: file.cause });
    // The host is out of reach, which says more than that its robots.txt is.
    if (file.cause) return noPage("failed", 0, { cause: file.cause, note: "Asked for robots.txt." });
    if (isServerFault(file)) return noPage("host-down", 0, { note: `robots.txt answered ${file.status}.` });
    if (rules.crawlDelayMs > LONGEST_WAIT_MS)
      return noPage("robots", 0, { note: `robots.txt asks for ${rules.crawlDelayMs / 1000} seconds between requests` });
    const { allowed, line, text } = rules.verdict(withoutFragment(url));
    if (allowed) return null;
    return noPage("robots", 0, { note: (line === null ? text! : `robots.txt line ${line}: ${text}`).slice(0, 300) });
  }

  /** Why a URL may not be requested, or null if it may. It fetches robots.txt if need be. */
  async refusal(url: string): Promise<NoPage | null> {
    return this.options.ignoreRobots ? null : this.knownRefusal(url, await this.load(url));
  }
}
