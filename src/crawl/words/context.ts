import type { EngineTools } from "../../engine/engine";
import type { CrawlRow } from "../../store/crawls";
import type { D1CrawlStore } from "../../store/d1-crawl-store";
import type { UrlTable } from "../../store/url-table";

/** The running crawl whose words are counted. */
export interface CountedCrawl extends Pick<EngineTools, "writer" | "reserveMemory"> {
  row: CrawlRow;
  urls: UrlTable;
  store: D1CrawlStore;
}

/** Stages a piece of the count's data, and commits once the pieces fill a batch. */
export function stagePiece(
  { store, writer }: Pick<CountedCrawl, "store" | "writer">,
  statement: D1PreparedStatement,
  characters: number,
): Promise<void> {
  store.stage(statement);
  return writer.countPiece(characters);
}
