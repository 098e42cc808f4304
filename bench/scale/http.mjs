// The HTTP API. It alone reads every export to its end.
import { finished } from "./crawls.mjs";
import { exportsOf } from "./formats.mjs";
import { whole } from "./request.mjs";
import { trafficCsv } from "./traffic.mjs";

export async function timeHttp(time, server, { id, later, scan, project, startUrl, pages, rule, query }) {
  const get = (feature, path) => time(feature, whole(server, path));
  const at = `/api/crawls/${id}`;
  await get("Status", at);
  await get("Page list, first read after a restart", `${at}/pages`);
  await get("Page list", `${at}/pages`);
  await get("Page list, its end", `${at}/pages?offset=${Math.max(0, pages - 100)}`);
  await get("Page list, filtered", `${at}/pages?q=ce`);
  await get("Page list, filtered, by PageRank", `${at}/pages?q=ce&sort=pageRank&order=desc`);
  await get("Page list, filtered, by title", `${at}/pages?q=ce&sort=title`);
  await get("One page", `${at}/page?url=${startUrl}`);
  await get("Why", `${at}/why?url=${startUrl}`);
  await get("Findings", `${at}/findings`);
  await get("One rule's URLs", `${at}/pages?rule=${rule}`);
  await get("Failed URLs", `${at}/pages?filter=errors`);
  await get("List of crawls", "/api/crawls");
  await get("List of projects", "/api/projects");
  await get("A project's history or health", `/api/projects/${project}/runs`);
  if (scan) await get("Word counts", `/api/crawls/${scan}/words`);
  await get("Search, building the index", `${at}/search?q=index`);
  await get("Search", `${at}/search?q=${query}`);
  await get("Compare", `/api/compare?before=${id}&after=${later}`);
  await get("Search for a phrase, building its index", `${at}/search?q="${query}"`);
  await get("Search for a phrase", `${at}/search?q="${query}"`);
  await get("Table of pages, filtered and sorted", `${at}/tables/pages?where=depth>1&sort=inlinks&order=desc`);
  await get("Table of links", `${at}/tables/links`);
  await get("Table of links, the broken ones", `${at}/tables/links?where=broken`);
  await get("Table of cases, one rule's", `${at}/tables/cases?where=rule=${rule}`);
  for (const format of ["jsonl", "chunks"])
    await get(
      `Export \`${format}\` since an earlier crawl`,
      `/api/crawls/${later}/export?format=${format}&since=${id}`,
    );
  for (const { feature, format, crawl } of exportsOf({ id, scan })) {
    await time(feature, async (answered) => {
      const path = `/api/crawls/${crawl}/export?format=${format}`;
      const parts = Number((await whole(server, path)(answered)).headers.get("sitewalk-parts"));
      for (let part = 1; part <= parts; part++) await whole(server, `${path}&part=${part}`)(answered);
    });
  }
  const body = await trafficCsv(server, id);
  await time("Attach a CSV file", whole(server, `${at}/attachments?name=traffic.csv`, { body }));
  await get("Table of traffic", `${at}/tables/traffic?sort=clicks&order=desc`);
  await get("Link opportunities", `${at}/opportunities?url=${startUrl}&phrase=${query}`);
  await time("Audit again", async (answered) => {
    await whole(server, `${at}/audit`, { body: {} })(answered);
    await finished(server, id);
  });
  await time("Delete", whole(server, at, { method: "DELETE" }));
}
