import type { CrawlOptions } from "../model/options";
import { type CrawlRow, guardPresent } from "../store/crawls";
import type { UrlTable } from "../store/url-table";
import { type Checkpoint, firstSiteState, type Seed, type SiteState } from "./checkpoint";
import type { DailyBudget } from "./daily-budget";
import type { EngineEnv } from "./env";
import { Client } from "./fetch/client";
import { Credentials } from "./fetch/credentials";
import { HostHealth } from "./fetch/host-health";
import { PreviousCrawl } from "./fetch/previous";
import { RobotsFiles } from "./fetch/robots-files";
import { Frontier } from "./frontier/frontier";
import { openPageList } from "./frontier/page-list";
import { Scope } from "./frontier/scope";
import { Traps, type TrapsState } from "./frontier/traps";
import type { Ledger } from "./ledger";
import type { Slice } from "./slice";
import type { WordGathering } from "./words/gathering";

/** After crashes, pages are tried one at a time, so that the one to blame is found. */
export interface Caution {
  /** How many more visits are made that way. */
  visits: number;
  /** The URL that killed the isolate twice while it was read alone. */
  culprit: number | null;
  /** Records, durably, that this URL is about to be read. */
  suspect(id: number): Promise<void>;
}

/** What a crawl has at every stage. */
export interface Work {
  env: EngineEnv;
  row: CrawlRow;
  urls: UrlTable;
  state: Checkpoint;
  slice: Slice;
  ledger: Ledger;
  caution: Caution;
  /** A caller has just resumed it. A crawl that was only reloaded, as after a crash, is not resumed. */
  isResumed: boolean;
  /** Null for a caller with a token. */
  dailyBudget: DailyBudget | null;
  /** Brings `state.activeMs` up to now. */
  clock(): void;
  /** Makes sure of memory for what the crawl holds and `more` bytes, or else stops the run until there is some. */
  reserve(more: number): void;
  /** Other crawls wait for this one's memory. `pass` stops the run until its next turn. */
  turn: { isOver: boolean; pass(): never };
}

/** What it has while it fetches. */
export interface Gathering extends Work {
  seed: Seed;
  options: CrawlOptions;
  site: SiteState;
  credentials: Credentials;
  client: Client;
  health: HostHealth;
  robots: RobotsFiles;
  scope: Scope;
  traps: Traps;
  frontier: Frontier;
  previous: PreviousCrawl | null;
  words: WordGathering | null;
  current: string | null;
  /** Has `site` written with the next batch. */
  siteChanged(): void;
  /** Brings the checkpoint up to date, and gives the statements for whatever else has changed. */
  contribute(): D1PreparedStatement[];
}

/** Rebuilds the fetching machinery from D1. */
export async function openGathering(work: Work): Promise<Gathering> {
  const { env, row, urls, state, slice, ledger } = work;
  const { chunks } = ledger;
  const [seed, storedSite, storedTraps, previous] = await Promise.all([
    chunks.json<Seed>("seed"),
    chunks.json<SiteState>("site"),
    chunks.json<TrapsState>("traps"),
    row.cancelled || row.options.words === "discovery" ? null : PreviousCrawl.open(work),
  ]);
  const { options } = seed!;
  const site = storedSite ?? firstSiteState();
  const credentials = await Credentials.open(options, state.credentials);
  const client = new Client(env, options, slice, credentials, row.user === null);
  client.requests = state.requests;
  for (const [host, until] of state.waits) client.pace(host).pausedUntil = until;
  for (const [host, why] of state.closedHosts) client.closedHosts.set(host, why);
  let isSiteChanged = false;
  const robots = new RobotsFiles(client, options, (file) => {
    if (file.url !== site.robots?.url) return;
    site.robots = file;
    isSiteChanged = true;
  });
  // A crawl is often paused because the site's owner objects, so a resumed one reads robots.txt again.
  if (site.robots) robots.adopt(work.isResumed ? { ...site.robots, expiresAt: 0 } : site.robots);
  const scope = await Scope.open(options, site.scope);
  const traps = new Traps(storedTraps);
  const frontier = new Frontier(urls, options, scope, robots, traps, await openPageList(work));
  frontier.dropped = state.dropped;

  const contribute = (): D1PreparedStatement[] => {
    Object.assign(state, {
      requests: client.requests,
      dropped: frontier.dropped,
      waits: client.waits.slice(0, 100),
      closedHosts: [...client.closedHosts].slice(0, 1000),
      credentials: credentials.state,
    });
    const [newScope, newTraps] = [scope.takeChange(), traps.takeChange()];
    site.scope = newScope ?? site.scope;
    const statements = [
      ...(previous ? [guardPresent(env.DB, previous.no)] : []),
      ...(isSiteChanged || newScope ? chunks.putJson("site", site) : []),
      ...(newTraps ? chunks.putJson("traps", newTraps) : []),
    ];
    isSiteChanged = false;
    return statements;
  };

  return {
    ...work,
    seed: seed!,
    options,
    site,
    credentials,
    client,
    health: new HostHealth(client, slice),
    robots,
    scope,
    traps,
    frontier,
    previous,
    words: options.words ? new (await import("./words/gathering")).WordGathering(env.DB, row.no, options) : null,
    current: null,
    contribute,
    siteChanged: () => {
      isSiteChanged = true;
    },
  };
}
