// The tables that have a row for each of some URLs. All but the pages are answered from memory.
import { count, number, text } from "../model/schemas/basics";
import { isPage, NO_URL } from "../model/urls";
import { type FinishedCrawl, knownIds, pageIds } from "./crawl";
import { type KnownUrl, otherUrlsTable } from "./other-urls";
import { outcomeColumns } from "./outcome";
import { pagesTable } from "./pages";
import type { QueryTable } from "./query/query-table";
import { type Column, urlColumn } from "./table";

type Page = Parameters<typeof pagesTable.row>[0];

const { reason: _, url, status: __, ...details } = otherUrlsTable.definition.columns;
const { status, state, broken, finalUrl, finalStatus } = outcomeColumns;

const urlColumns = {
  url,
  status,
  state,
  broken,
  ...details,
  inlinks: urlColumn(
    "Links in",
    number.nullable().describe("The pages that link here. Links to a redirect count for the URL where it ends."),
    (id, { urls, ranks }) => (urls.final(id) === id || urls.final(id) === NO_URL ? ranks.inlinks[id]! : null),
  ),
  finalUrl,
  finalStatus,
};

const hops = urlColumn("Hops", count.describe("How many redirects lead to the final URL"), (id, { urls }) => {
  let redirects = 0;
  for (const seen = new Set(); id !== NO_URL && !seen.has(id); id = urls.target(id)) {
    seen.add(id);
    if (urls.state(id) === "redirect") redirects++;
  }
  return redirects;
});

const scanUrls = (crawl: FinishedCrawl) => (ids: number[]) => otherUrlsTable.definition.scan(crawl, ids, []);

export const allUrlsTable = (crawl: FinishedCrawl): QueryTable<KnownUrl> => ({
  name: "urls",
  label: "All URLs",
  columns: urlColumns,
  shown: ["url", "status", "state", "kind", "inlinks", "foundOn", "redirectTo", "note"],
  isRepeated: true,
  ids: () => knownIds(crawl, () => true),
  scan: scanUrls(crawl),
});

export const nonPagesTable = (crawl: FinishedCrawl): QueryTable<KnownUrl> => ({
  name: "other-urls",
  label: "Other URLs",
  columns: urlColumns,
  shown: [
    "url",
    "status",
    "state",
    "kind",
    "inlinks",
    "foundOn",
    "contentType",
    "bytes",
    "redirectTo",
    "cause",
    "note",
  ],
  ids: () => knownIds(crawl, (id) => !isPage(crawl.urls.state(id))),
  scan: scanUrls(crawl),
});

export function redirectsTable(crawl: FinishedCrawl): QueryTable<KnownUrl> {
  const { redirectTo, redirectChain, refresh, kind, foundBy, foundOn, rules } = details;
  const first = { url, status, hops, finalUrl, finalStatus };
  return {
    name: "redirects",
    label: "Redirects",
    columns: { ...first, broken, redirectTo, redirectChain, refresh, kind, foundBy, foundOn, rules },
    shown: Object.keys(first),
    ids: () => knownIds(crawl, (id) => crawl.urls.state(id) === "redirect"),
    scan: scanUrls(crawl),
  };
}

/** The column of one of the user's `--field` selectors. */
const extractedColumn = (name: string): Column<Page> => ({
  label: name,
  schema: text.nullable(),
  detail: "data",
  value: ({ data }) => (data?.fields && Object.hasOwn(data.fields, name) ? data.fields[name]!.join(" | ") : null),
});

export function allPagesTable(crawl: FinishedCrawl): QueryTable<Page> {
  const { columns, scan } = pagesTable.definition;
  // Until a crawl has ended, the values that it keeps in memory for each page are blank.
  const hasRanks = Boolean(crawl.summary.finishedAt);
  const builtIn = Object.entries<Column<Page>>(columns)
    .filter(([, { detail }]) => !detail)
    .map(([name, column]) => [name, hasRanks ? column : { ...column, byId: undefined }]);
  const extracted = Object.keys(crawl.options.fields).map(
    (name) => [Object.hasOwn(columns, name) ? `field:${name}` : name, extractedColumn(name)] as const,
  );
  return {
    name: "pages",
    label: "Pages",
    columns: Object.fromEntries([...builtIn, ...extracted]),
    shown: [...pagesTable.csvColumns, ...extracted.map(([name]) => name)],
    ids: () => pageIds(crawl),
    scan: (ids, wanted) => scan(crawl, ids, wanted.some(({ detail }) => detail) ? ["data"] : []),
  };
}
