import { send } from "./request.mjs";

const ROWS = 5000;

/** A Search Console export for a crawl's first pages. */
export async function trafficCsv(server, id) {
  const urls = await (await send(server, `/api/crawls/${id}/export?format=txt`)).text();
  const rows = urls
    .trimEnd()
    .split("\n", ROWS)
    .map((url, at) => `${url},${at % 90},${at % 900},1%,${1 + (at % 30)}`);
  return ["Top pages,Clicks,Impressions,CTR,Position", ...rows, ""].join("\n");
}
