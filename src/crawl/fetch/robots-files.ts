import { LIMITS } from "../../model/limits";
import type { RobotsFile } from "../../model/site";
import { FetchFailure } from "../../web/http";
import { type Robots, robotsFor } from "../../web/robots";
import { hostOf, originOf } from "../../web/url";
import { type Client, LONGEST_WAIT_MS } from "./client";
import type { Answer } from "./outcome";

/** RFC 9309 lets a crawler keep robots.txt for a day. */
const KEPT_MS = 24 * 3_600_000;
/** How long a good copy stays in use when the site fails to give a new one. */
const ASK_AGAIN_MS = 3_600_000;
const HELD_CHARACTERS = 2_000_000;

interface Loaded {
  file: RobotsFile;
  robots: Robots;
}

async function fetchRobots(client: Client, url: string): Promise<RobotsFile> {
  try {
    const exchange = await client.follow(url, { timeoutMs: client.fileTimeoutMs });
    try {
      if (!exchange.ok) return { url, status: exchange.status, text: "", cut: false };
      exchange.allow(2 * client.fileTimeoutMs);
      const { body, cut } = await exchange.bytes(LIMITS.robotsBytes);
      return { url, status: exchange.status, text: new TextDecoder().decode(body), cut };
    } finally {
      exchange.close();
    }
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    return { url, status: 0, cause: error.cause, text: "", cut: false };
  }
}

const isServerFault = ({ status }: RobotsFile): boolean => status === 429 || status >= 500;

/** Each origin's robots.txt, fetched when it is first needed, and again once it has expired. */
export class RobotsFiles {
  private readonly loaded = new Map<string, Loaded>();
  private readonly loading = new Map<string, Promise<Loaded>>();
  private held = 0;

  constructor(
    private readonly client: Client,
    private readonly options: { userAgent: string; ignoreRobots: boolean },
    private readonly onFetch?: (file: RobotsFile) => void,
  ) {}

  /** Takes a file that was fetched before. */
  adopt(file: RobotsFile): Loaded {
    const loaded = { file, robots: robotsFor(file, this.options.userAgent) };
    if (!this.options.ignoreRobots && loaded.robots.crawlDelayMs <= LONGEST_WAIT_MS) {
      const pace = this.client.pace(hostOf(file.url));
      pace.crawlDelayMs = Math.max(pace.crawlDelayMs, loaded.robots.crawlDelayMs);
    }
    this.held += file.text.length + 500;
    // The first few are the start's own, and stay.
    for (const [origin, old] of this.held > HELD_CHARACTERS ? [...this.loaded].slice(4) : []) {
      if (this.held < HELD_CHARACTERS / 2) break;
      this.loaded.delete(origin);
      this.held -= old.file.text.length + 500;
    }
    this.loaded.set(originOf(file.url), loaded);
    return loaded;
  }

  async load(url: string): Promise<Loaded> {
    const origin = originOf(url);
    const known = this.loaded.get(origin);
    if (known && Date.now() < (known.file.expiresAt ?? 0)) return known;
    const loading =
      this.loading.get(origin) ?? this.fetch(origin, known?.file).finally(() => this.loading.delete(origin));
    this.loading.set(origin, loading);
    return loading;
  }

  private async fetch(origin: string, expired?: RobotsFile): Promise<Loaded> {
    const fetched = await fetchRobots(this.client, `${origin}/robots.txt`);
    const file =
      expired && (fetched.cause || isServerFault(fetched))
        ? { ...expired, expiresAt: Date.now() + ASK_AGAIN_MS }
        : { ...fetched, expiresAt: Date.now() + KEPT_MS };
    this.onFetch?.(file);
    return this.adopt(file);
  }

  fileOf(url: string): RobotsFile | null {
    return this.loaded.get(originOf(url))?.file ?? null;
  }

  /** What stands against a URL, as far as is known without a fetch. */
  objection(url: string, loaded = this.loaded.get(originOf(url))): Answer | null {
    if (!loaded || this.options.ignoreRobots) return null;
    const { cause, status } = loaded.file;
    if (cause === "private") return { kind: "answer", state: "private", status: 0, detail: { cause } };
    // The host is out of reach, which says more than that its robots.txt is.
    if (cause) return { kind: "answer", state: "failed", status: 0, detail: { cause, note: "Asked for robots.txt." } };
    if (isServerFault(loaded.file))
      return { kind: "answer", state: "host-down", status: 0, detail: { note: `robots.txt answered ${status}.` } };
    if (loaded.robots.crawlDelayMs > LONGEST_WAIT_MS) {
      const note = `robots.txt asks for ${loaded.robots.crawlDelayMs / 1000} seconds between requests`;
      return { kind: "answer", state: "robots", status: 0, detail: { note } };
    }
    const { allowed, line, text } = loaded.robots.verdict(url);
    if (allowed) return null;
    const note = line === null ? text! : `robots.txt line ${line}: ${text}`;
    return { kind: "answer", state: "robots", status: 0, detail: { note: note.slice(0, 300) } };
  }

  async check(url: string): Promise<Answer | null> {
    return this.options.ignoreRobots ? null : this.objection(url, await this.load(url));
  }
}
