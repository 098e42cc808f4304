import type { GatheredCrawl, Job } from "../model/stored";
import type { Scratch } from "./query/runs";
import { Sorter } from "./query/sorter";
import type { TextSort } from "./table";

const URLS_PER_STEP = 20_000;

/** Keeps a sort's blocks as they are, where a crawl is known to be small enough for that. */
function scratchInMemory(): Scratch {
  const blocks: string[] = [];
  return {
    put: (text) => blocks.push(text) - 1,
    get: (block) => blocks[block]!,
    remove: (block) => void blocks.fill("", block, block + 1),
  };
}

/** Gives, by id, each URL's position when all are sorted by URL or by title. */
export async function* textOrder(crawl: GatheredCrawl, sort: TextSort, scratch = scratchInMemory()): Job<Uint32Array> {
  const { urls } = crawl;
  const sorter = new Sorter(scratch, false);
  let added = 0;
  const add = (text: string): void => sorter.add(text, String(added++));
  for await (const batch of sort === "title" ? crawl.pages(["facts"]) : []) {
    for (const { id, facts } of batch) {
      while (added < id) add("");
      add((facts.title ?? "").slice(0, 80).normalize("NFKD").toLowerCase());
    }
    yield added / urls.size;
  }
  while (added < urls.size) {
    add(sort === "url" ? urls.url(added) : "");
    if (added % URLS_PER_STEP === 0) yield added / urls.size;
  }
  const positions = new Uint32Array(urls.size);
  let position = 0;
  const place = (id: string): void => {
    positions[Number(id)] = position++;
  };
  for (const _ of sorter.finish(place)) yield 1;
  return positions;
}
