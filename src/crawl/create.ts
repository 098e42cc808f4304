import { type CrawlSpec, firstCheckpoint } from "../engine/checkpoint";
import { firstProgress } from "../engine/progress";
import { hash32 } from "../model/hash";
import { publicOptions, readingOptions } from "../model/options";
import type { FrozenParts } from "../model/word-counts";
import { Chunks } from "../store/chunks";
import { type CrawlRow, insertCrawl, updateCrawl } from "../store/crawls";
import type { EngineEnv } from "./env";
import { storeInputs } from "./repeat";

export interface NewCrawl extends CrawlSpec {
  id: string;
  user: string | null;
  project: string | null;
  /** How long it is kept; null is until it is deleted. */
  keepMs: number | null;
  frozen?: FrozenParts;
}

/** Raise this when the page reader's output changes, so that pages read the old way are not reused. */
const READER_VERSION = 3;

/** The fingerprint of an imported crawl. No hash equals it, so no crawl reuses its pages. */
export const IMPORTED = -1;

/** A hash of all that shapes a stored page. The secrets give one byte: enough to notice a change, too few to guess them by. */
function fingerprintOf({ options, isLean }: CrawlSpec): number {
  const { open, secret } = readingOptions(options);
  const secrets = hash32(JSON.stringify(secret)) & 0xff;
  // A lean crawl's pages have no signals, so no audited crawl may reuse them.
  return hash32(JSON.stringify([READER_VERSION, open, secrets]), Number(isLean));
}

type Identity = Pick<CrawlRow, "id" | "user" | "project" | "created_at" | "expires_at" | "fingerprint">;

/** Inserts a crawl's row, and returns its number. It counts as being deleted until it is queued, so no user meets a half-made crawl. */
export const insertNewCrawl = (env: EngineEnv, spec: CrawlSpec, identity: Identity): Promise<number> =>
  insertCrawl(env.DB, {
    ...identity,
    url: spec.options.url,
    state: "deleting",
    session: env.SITEWALK_SESSION ?? null,
    options: publicOptions(spec.options),
    progress: firstProgress(spec.options.maxPages),
    checkpoint: firstCheckpoint(spec),
  });

export const storeSpec = (chunks: Chunks, spec: CrawlSpec): D1PreparedStatement[] => [
  ...chunks.putJson("spec", spec),
  ...storeInputs(chunks, spec),
];

/** Stores a new crawl, and queues it. */
export async function createCrawl(
  env: EngineEnv,
  { id, user, project, keepMs, frozen, ...spec }: NewCrawl,
): Promise<void> {
  const now = Date.now();
  const times = { created_at: now, expires_at: keepMs === null ? null : now + keepMs };
  const no = await insertNewCrawl(env, spec, { id, user, project, ...times, fingerprint: fingerprintOf(spec) });
  const chunks = new Chunks(env.DB, no);
  await env.DB.batch([
    ...storeSpec(chunks, spec),
    ...(frozen?.pagesFrozen || frozen?.dictionaryFrozen ? chunks.putJson("frozen", frozen) : []),
    updateCrawl(env.DB, no, { state: "queued" }),
  ]);
}
