// The Firecrawl protocol, in which any crawl is a job.
import { whole } from "./request.mjs";

export async function timeFirecrawl(time, server, { id, startUrl, pages }) {
  const job = `/v2/crawl/${id}`;
  await time("Page list", whole(server, job));
  await time("Page list, its end", whole(server, `${job}?skip=${Math.max(0, pages - 100)}`));
  await time("Failed URLs", whole(server, `${job}/errors`));
  await time("List of crawls", whole(server, "/v2/crawl/active"));
  await time("Scrape, which fetches a page", whole(server, "/v2/scrape", { body: { url: startUrl } }));
  await time(
    "Map, which fetches at the default pace until it has its URLs",
    whole(server, "/v2/map", { body: { url: startUrl } }),
  );
}
