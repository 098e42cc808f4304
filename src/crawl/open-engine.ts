// Gives the engine what it needs of the Worker: D1, the network, the settings, and the parts that only some crawls have.
import type { Checkpoint } from "../engine/checkpoint";
import { Engine } from "../engine/engine";
import { assemble } from "../engine/results/assemble";
import type { CrashRecovery } from "../engine/services";
import type { Ticket } from "../memory/admission";
import { knownUrlLimit } from "../model/limits";
import { setting } from "../model/settings";
import { type CrawlRow, claimCrawl } from "../store/crawls";
import { D1CrawlReader, D1CrawlStore } from "../store/d1-crawl-store";
import type { Scratch } from "../tables/query/runs";
import { DailyBudget } from "./daily-budget";
import type { EngineEnv } from "./env";
import { Network } from "./network";
import { openPageList } from "./page-list";
import { remember, trimCache } from "./results/stored";

/**
 * Takes a crawl over from any earlier owner, and loads it. Null if it is no longer at work. `recoveryAt` is given a
 * text that changes whenever the crawl gets further.
 */
export async function openEngine(
  env: EngineEnv,
  stored: CrawlRow,
  ticket: Ticket,
  openScratch: () => Scratch,
  recoveryAt: (position: string) => Promise<CrashRecovery>,
): Promise<Engine | null> {
  const owner = crypto.randomUUID();
  const claim = await claimCrawl<Checkpoint>(env.DB, stored.no, owner);
  if (!claim) return null;
  const checkpoint = claim.checkpoint!;
  const recovery = await recoveryAt(`${checkpoint.stage}:${checkpoint.requests}:${checkpoint.counted}`);
  const row = { ...stored, state: "running" as const, owner, revision: claim.revision };
  const store = new D1CrawlStore(env.DB, row);
  trimCache();
  const urls = await store.loadUrls();
  urls.capacity = knownUrlLimit(row.options.maxPages);
  const hasToken = row.user !== null;
  const platform = new Network(env, { hasToken });
  const key = setting(env, "SITEWALK_PSI_KEY");
  const pageSpeedSettings = {
    endpoint: setting(env, "SITEWALK_PSI_ENDPOINT"),
    concurrency: setting(env, "SITEWALK_PSI_CONCURRENCY"),
  };
  return new Engine({
    ...{ row, checkpoint, urls, store, platform, ticket, recovery, openScratch },
    requestsPerAlarm: setting(env, "SITEWALK_SLICE_FETCHES"),
    // Each change of state that a caller asks for clears the owner.
    isResumed: stored.owner === null,
    quota: hasToken ? null : new DailyBudget(env, store, row.options.maxPages),
    pageSpeed: key && hasToken ? { settings: { key, ...pageSpeedSettings }, fetch: platform.fetch } : null,
    onMemoryUse: () => trimCache(),
    // The cache outlives this object, so it gets a reader that holds none of the engine's staged data.
    onResults: (fetched, ranking, audit) =>
      remember(row, assemble({ ...fetched, reader: new D1CrawlReader(env.DB, row.no) }, ranking, audit)),
    openPageList: (tools) => openPageList(store, row, tools),
    openWordCounter: async (tools) =>
      row.options.words ? new (await import("./words/counter")).CrawlWords({ ...tools, store, row, urls }) : null,
  });
}
