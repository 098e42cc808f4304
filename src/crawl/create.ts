import { hash32 } from "../model/hash";
import type { CrawlOptions, PublicOptions } from "../model/options";
import type { FrozenParts } from "../model/word-counts";
import { Chunks } from "../store/chunks";
import { type CrawlRow, findCrawl, insertCrawl, updateCrawl } from "../store/crawls";
import { firstCheckpoint, type Seed } from "./checkpoint";
import type { EngineEnv } from "./env";
import { storeInputs } from "./repeat";
import { firstProgress } from "./results/summary";

export interface NewCrawl extends Seed {
  id: string;
  user: string | null;
  project: string | null;
  /** How long it is kept; null is until it is deleted. */
  keepMs: number | null;
  frozen?: FrozenParts;
}

/** Raise this when the page reader's output changes, so that pages read the old way are not reused. */
const READER_VERSION = 2;

export function publicOptions({ headers: _h, auth: _a, cookies: _c, urls: _u, ...rest }: CrawlOptions): PublicOptions {
  return rest;
}

/** Of all that shapes a stored page. The secrets give one byte: enough to notice a change, too little to guess them by. */
function fingerprintOf({ options, isLean }: Seed): number {
  const { url, userAgent, keep, drop, fields, wholePage, headOnly, words, wordAttributes, wordScripts } = options;
  const secrets = hash32(JSON.stringify([options.headers, options.auth, options.cookies])) & 0xff;
  const reading = [keep, drop, fields, wholePage, headOnly, words, wordAttributes, wordScripts, options.storeHtml];
  // A lean crawl's pages have no signals, so no audited crawl may reuse them.
  return hash32(JSON.stringify([READER_VERSION, url, userAgent, secrets, reading]), Number(isLean));
}

/** Stores a new crawl. Until its seed is there it counts as being deleted, so a crash midway leaves nothing behind. */
export async function createCrawl(
  env: EngineEnv,
  { id, user, project, keepMs, frozen, ...seed }: NewCrawl,
): Promise<CrawlRow> {
  const now = Date.now();
  const no = await insertCrawl(env.DB, {
    id,
    user,
    project,
    url: seed.options.url,
    fingerprint: fingerprintOf(seed),
    created_at: now,
    expires_at: keepMs === null ? null : now + keepMs,
    state: "deleting",
    session: env.SITEWALK_SESSION ?? null,
    options: publicOptions(seed.options),
    progress: firstProgress(seed.options.maxPages),
    checkpoint: firstCheckpoint(seed),
  });
  const chunks = new Chunks(env.DB, no);
  await env.DB.batch([
    ...chunks.putJson("seed", seed),
    ...storeInputs(chunks, seed),
    ...(frozen?.pagesFrozen || frozen?.dictionaryFrozen ? chunks.putJson("frozen", frozen) : []),
    updateCrawl(env.DB, no, { state: "queued" }),
  ]);
  return (await findCrawl(env.DB, id))!;
}
