import type { CrawlSpec } from "../engine/checkpoint";
import { type CredentialNames, credentialNames } from "../model/credentials";
import type { Repeat } from "../model/repeat";
import { Chunks } from "../store/chunks";
import type { CrawlRow } from "../store/crawls";

/** What a crawl was given that its row's options leave out. Imports and crawls of format 1 have none. */
interface Inputs {
  urls: string[];
  credentials: CredentialNames;
}

/** Stores a crawl's list and the names of its credentials, which outlive its spec. */
export function storeInputs(chunks: Chunks, { options, isLean }: CrawlSpec): D1PreparedStatement[] {
  const inputs: Inputs = { urls: options.urls, credentials: credentialNames(options) };
  return isLean ? [] : chunks.putJson("inputs", inputs);
}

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
