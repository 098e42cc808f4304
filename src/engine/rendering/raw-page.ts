import type { CrawlOptions } from "../../model/options";
import type { PageRead, ReadOptions } from "../../model/page";
import type { FetchedPage } from "../fetch-result";
import type { PageFetch } from "../fetchers/fetcher";
import type { Client } from "../hosts/client";
import type { RobotsFiles } from "../hosts/robots-files";
import type { WordCounter } from "../services";

/** A page as the server sent it. */
export interface RawPage {
  response: Pick<PageFetch, "url" | "headers" | "cookies">;
  body: Uint8Array;
  result: FetchedPage & { read: PageRead };
}

/** What it takes to read a raw page again from a browser. */
export interface RenderingParts {
  options: CrawlOptions & ReadOptions;
  client: Client;
  robots: RobotsFiles;
  words: Pick<WordCounter, "read"> | null;
}
