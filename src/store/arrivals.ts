// The order in which a crawl stored its pages. Ids cannot give it, since a URL gets its id when it is first seen.
import { isPage, type UrlIndex } from "../model/urls";
import type { Chunks } from "./chunks";
import { pack, unpack } from "./packing";

/** The ids of the pages that one commit stored. A later commit has a higher `index`. */
export interface Arrival {
  index: number;
  ids: number[];
}

export const putArrival = (chunks: Chunks, { index, ids }: Arrival): D1PreparedStatement =>
  chunks.put("arrivals", index, pack(Uint32Array.from(ids)));

/** The arrivals from an index on. */
export async function* arrivalsFrom(chunks: Chunks, from: number): AsyncGenerator<Arrival> {
  for await (const { index, data } of chunks.all("arrivals", from))
    yield { index, ids: [...new Uint32Array(unpack(data))] };
}

/** Imports and crawls of format 1 recorded no order, so their pages count as one arrival, before any other. */
export async function unrecordedArrival(chunks: Chunks, urls: UrlIndex): Promise<Arrival | null> {
  if (urls.size === 0 || !(await arrivalsFrom(chunks, 0).next()).done) return null;
  const ids: number[] = [];
  for (let id = 0; id < urls.size; id++) if (isPage(urls.state(id))) ids.push(id);
  return ids.length > 0 ? { index: 0, ids } : null;
}
