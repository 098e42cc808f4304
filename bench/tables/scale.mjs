// Times queries and exports of the tables of a generated site with 100 links a page, inside the 128 MB limit.
// Usage: node bench/tables/scale.mjs [PAGES] [--data DIR] [--crawl-only] [--slow] [--only PATTERN]
// A data folder that already has a crawl is read as it is. --slow adds the sort and the workbook of all the links.
import { parseArgs } from "node:util";
import { largeSite } from "../large-site.mjs";
import { finished } from "../scale/crawls.mjs";
import { send } from "../scale/request.mjs";
import { serve } from "../sites.mjs";
import { scratch, startServer } from "../sitewalk.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: "string" },
    "crawl-only": { type: "boolean" },
    slow: { type: "boolean" },
    only: { type: "string", default: "" },
  },
});

/** One URL in 1,001 is gone, so that there are broken links to find. */
async function crawl(server, pages) {
  const answer = largeSite(pages + Math.floor(pages / 1000));
  const site = await serve((request, response) =>
    Number(/\d*$/.exec(request.url)[0]) % 1001 === 1000 ? response.writeHead(404).end() : answer(request, response),
  );
  const { id } = await server.api("/api/crawls", { url: site.origin, maxPages: 0, delayMs: 0, concurrency: 6 });
  await finished(server, id).finally(() => site.close());
  return id;
}

const since = (start) => Math.round(performance.now() - start).toLocaleString("en");

async function timeQuery(server, id, table, query) {
  const start = performance.now();
  let first;
  for (let wait = 50; ; wait = 500) {
    const answer = await server.api(`/api/crawls/${id}/tables/${table}?${new URLSearchParams({ ...query, wait })}`);
    first ??= `${since(start)}${"progress" in answer ? " (progress)" : ""}`;
    if ("total" in answer) return [first, since(start), `${answer.total.toLocaleString("en")} rows`];
  }
}

async function timeExport(server, id, query) {
  const start = performance.now();
  let [first, bytes] = [undefined, 0];
  for await (const chunk of (await send(server, `/api/crawls/${id}/export?${new URLSearchParams(query)}`)).body) {
    first ??= since(start);
    bytes += chunk.length;
  }
  return [first, since(start), `${(bytes / 1e6).toFixed(1)} MB`];
}

async function timeAll(server, id) {
  const { summary } = await server.api(`/api/crawls/${id}`);
  const asked = [
    ["pages", { where: "depth=3" }],
    ["pages", { where: "url~ce", sort: "inlinks", order: "desc" }],
    ["pages", { sort: "url" }],
    ["pages", { where: "!description", sort: "title" }],
    ["other-urls", { where: "status=404", sort: "inlinks", order: "desc" }],
    ["cases", { where: "rule=link-broken-internal" }],
    ["cases", { where: `url=${summary.startUrl}` }],
    ["links", {}],
    ["links", { where: `source=${summary.startUrl}` }],
    ["links", { where: "broken" }],
    ["links", { where: "broken", offset: 500 }],
    ["links", { where: "anchor~baba position=sidebar", sort: "target" }],
    ["export", { format: "xlsx", table: "links", where: "broken" }],
    ["export", { format: "links-csv" }],
    ...(values.slow
      ? [
          ["links", { sort: "anchor" }],
          ["export", { format: "xlsx" }],
        ]
      : []),
  ];
  console.log(`${summary.fetchedPages} pages and ${summary.totalLinks} links. The first query also loads the crawl.\n`);
  console.log("| Query | First answer (ms) | Whole (ms) | Result |\n|---|--:|--:|--:|");
  for (const [table, query] of asked) {
    const name = `${table} ${Object.entries(query)
      .map(([key, value]) => `${key}: ${value}`)
      .join(", ")}`;
    if (!new RegExp(values.only).test(name)) continue;
    const cells = await (table === "export" ? timeExport(server, id, query) : timeQuery(server, id, table, query));
    console.log(`| ${[name, ...cells].join(" | ")} |`);
  }
}

const server = await startServer(values.data ?? scratch());
try {
  const [stored] = (await server.api("/api/crawls")).crawls;
  const id = stored?.id ?? (await crawl(server, Number(positionals[0] ?? 100_000)));
  if (!values["crawl-only"]) await timeAll(server, id);
} finally {
  server.child.kill();
  await server.ended;
}
