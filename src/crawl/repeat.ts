import type { CrawlSpec } from "../engine/checkpoint";
import { type CredentialNames, credentialNames } from "../model/credentials";
import type { Repeat } from "../model/repeat";
import { Chunks } from "../store/chunks";
import type { CrawlRow } from "../store/crawls";

/** How another product's protocol wants the start URL understood. */
type StartRules = Pick<CrawlSpec, "startsAtSitemap" | "startsAtSection">;

/** What a crawl was given that its row's options leave out. Imports and crawls of format 1 have none. */
interface Inputs extends StartRules {
  urls: string[];
  credentials: CredentialNames;
}

/** Stores a crawl's list and the names of its credentials, which outlive its spec. */
export function storeInputs(chunks: Chunks, spec: CrawlSpec): D1PreparedStatement[] {
  const { options, isLean, startsAtSitemap, startsAtSection } = spec;
  const inputs: Inputs = {
    urls: options.urls,
    credentials: credentialNames(options),
    startsAtSitemap,
    startsAtSection,
  };
  return isLean ? [] : chunks.putJson("inputs", inputs);
}

export async function startRulesOf(db: D1Database, crawl: number): Promise<StartRules> {
  const { startsAtSitemap, startsAtSection } = (await new Chunks(db, crawl).json<Inputs>("inputs")) ?? {};
  return { startsAtSitemap, startsAtSection };
}

export const listedUrls = async (db: D1Database, crawl: number): Promise<string[]> =>
  (await new Chunks(db, crawl).json<Inputs>("inputs"))?.urls ?? [];

/** The options that start the same crawl again. */
export async function repeatOf(db: D1Database, row: CrawlRow, pageCap: number | null): Promise<Repeat> {
  const inputs = await new Chunks(db, row.no).json<Inputs>("inputs");
  const urls = inputs?.urls ?? [];
  const { url, maxPages, ...rest } = row.options;
  const isList = rest.mode === "list";
  // A crawl of a list takes the first URL as its start, and the list's length as its page limit. Neither was chosen,
  // and neither fits another list. The same goes for a page limit that is only the caller's cap.
  const isStartImplied = isList && (!inputs || urls[0] === url);
  const isLimitImplied = (isList && !rest.follow && maxPages >= urls.length) || maxPages === pageCap;
  return {
    options: { ...rest, urls, ...(!isStartImplied && { url }), ...(!isLimitImplied && { maxPages }) },
    credentials: inputs?.credentials ?? null,
  };
}
