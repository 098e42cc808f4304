// The MCP tools that read or attach, through the official client.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { trafficCsv } from "./traffic.mjs";

export async function timeMcp(time, { url, token }, { id, later, project, startUrl, rule, query }) {
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));

  async function call(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }
  const read = (feature, name, input) => time(feature, () => call(name, input));
  /** The first call does not wait, so that it shows how soon an agent can have an answer. */
  const job = (feature, name, input) =>
    time(feature, async (answered) => {
      let answer = await call(name, { ...input, waitSeconds: 0 });
      answered();
      while (answer.state === "working") answer = await call(name, input);
    });

  await read("Status", "get_crawl", { crawl: id });
  await read("One page", "read_page", { crawl: id, url: startUrl });
  await read("Findings", "get_findings", { crawl: id });
  await read("One rule's URLs", "get_findings", { crawl: id, rule });
  await read("List of projects", "list_projects", {});
  await read("A project's history or health", "get_project_health", { project });
  await job("Search, building the index", "search_pages", { crawl: id, query: "index" });
  await read("Search", "search_pages", { crawl: id, query });
  await job("Compare", "compare_runs", { before: id, after: later });
  const table = (feature, input) => job(feature, "query_table", { crawl: id, ...input });
  await table("Table of pages, filtered and sorted", {
    table: "pages",
    where: "depth>1",
    sort: "inlinks",
    order: "desc",
  });
  await table("Table of links", { table: "links" });
  await table("Table of links, the broken ones", { table: "links", where: "broken" });
  await table("Table of cases, one rule's", { table: "cases", where: `rule=${rule}` });
  await read("Attach a CSV file", "attach_data", { crawl: id, text: await trafficCsv({ url, token }, id) });
  await table("Table of traffic", { table: "traffic", sort: "clicks", order: "desc" });
  await client.close();
}
