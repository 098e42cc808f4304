// The columns that attached files give, and the table of all the URLs that those files name.

import * as z from "zod";
import { type TrafficTests, trafficOf, trafficTests } from "../analysis/traffic";
import type { PageDetail } from "../model/export";
import { flag, number, text, texts } from "../model/schemas/basics";
import { isPage, NO_URL, URL_STATES } from "../model/urls";
import type { Outside, OutsideColumn } from "../outside/join";
import { type FinishedCrawl, urlOrNull } from "./crawl";
import { select, sortIds } from "./ids";
import type { Item, QueryTable } from "./query/query-table";
import { type Column, type TableDefinition, urlColumn } from "./table";

/** These explain the lists of the table `traffic`, and would only crowd the other tables. */
const DETAILS = ["botHits", "wastedBotHits", "redirectHits", "errorHits"];
const BATCH_SIZE = 4000;

const LISTS: Record<keyof TrafficTests, [label: string, description: string]> = {
  unmatched: ["Not in the crawl", "The crawl does not know the URL"],
  unlinked: ["Traffic, no links", "It has traffic, and no crawled page links to it"],
  failing: ["Traffic, fails", "It fails, or redirects to a URL that does, and still has traffic"],
  botWaste: ["Fetched in vain", "A search engine's or an AI company's bot got an error or a redirect"],
  neverFetched: ["Never fetched", "It is an indexable page that Googlebot did not fetch while the log was written"],
};

const asColumn = ({ name, label, type, value }: OutsideColumn): [string, Column<Item>] => [
  name,
  urlColumn<z.ZodType>(label, (type === "number" ? number : text).nullable(), value),
];

/** The attached columns that pages and the other tables of URLs gain. */
export const pageColumnsOf = ({ outside }: FinishedCrawl): OutsideColumn[] =>
  [...(outside?.columns.values() ?? [])].filter(({ name }) => !DETAILS.includes(name));

export const outsideColumns = (crawl: FinishedCrawl): Record<string, Column<Item>> =>
  Object.fromEntries(pageColumnsOf(crawl).map(asColumn));

interface UrlTable<I> {
  definition: Pick<TableDefinition<I, unknown>, "scan">;
  row(item: I, crawl: FinishedCrawl): object;
}

/** Makes a table's rows, as exports and lists have them, end with the attached columns. */
export function withOutsideColumns<I extends Item, T extends UrlTable<I>>(table: T & UrlTable<I>): T {
  async function* rows(crawl: FinishedCrawl, ids: number[], details: PageDetail[] = []): AsyncIterable<object[]> {
    const added = pageColumnsOf(crawl);
    for await (const items of table.definition.scan(crawl, ids, details)) {
      yield items.map((item) => {
        const row = table.row(item, crawl) as Record<string, unknown>;
        for (const { name, value } of added) row[name] = value(item.id);
        return row;
      });
    }
  }
  return { ...table, rows };
}

/** The names that the table `traffic` has for its own columns. */
export const TRAFFIC_NAMES = ["url", "state", "status", "finalUrl", "inlinks", "files", ...Object.keys(LISTS)];

/** A row for each page, and for each other URL that an attached file names. The most traffic comes first. */
export function trafficTable(crawl: FinishedCrawl, outside: Outside): QueryTable {
  const { urls, ranks } = crawl;
  const isKnown = (id: number): boolean => id < urls.size;
  const tests = trafficTests(crawl, outside);
  const lists = (Object.keys(LISTS) as (keyof TrafficTests)[]).flatMap((name) => {
    const [test, [label, description]] = [tests[name], LISTS[name]];
    return test ? [[name, urlColumn(label, flag.describe(description), test)]] : [];
  });
  const isUrl = true;
  const redirectsTo = (id: number): string | null =>
    isKnown(id) && urls.state(id) === "redirect" ? urlOrNull(urls, urls.final(id)) : null;
  return {
    name: "traffic",
    label: "Traffic",
    columns: {
      url: urlColumn("URL", text, (id) => (isKnown(id) ? urls.url(id) : outside.unmatched[id - urls.size]!), { isUrl }),
      state: urlColumn("State", z.enum(URL_STATES).nullable(), (id) => (isKnown(id) ? urls.state(id) : null)),
      status: urlColumn("Status", number.nullable(), (id) => (isKnown(id) && urls.status(id)) || null),
      ...Object.fromEntries([...outside.columns.values()].map(asColumn)),
      inlinks: urlColumn("Links in", number, (id) => ranks.inlinks[id] ?? 0),
      finalUrl: urlColumn("Redirects to", text.nullable(), redirectsTo, { isUrl }),
      ...Object.fromEntries(lists),
      files: urlColumn("Files", texts.describe("The attached files that name the URL"), (id) =>
        outside.files.filter(({ has }) => has(id)).map(({ info }) => info.name),
      ),
    },
    notice:
      crawl.summary.completeness.state === "whole"
        ? undefined
        : "The crawl lacks some of the site's pages, so those pages may link to a URL that is listed here without links.",
    ids() {
      const isRow = (id: number): boolean =>
        outside.files.some(({ has }) => has(id)) || (isKnown(id) && isPage(urls.state(id)));
      const ids = select(urls.size + outside.unmatched.length, isRow);
      const traffic = trafficOf(outside);
      return traffic ? sortIds(ids, (id) => Math.max(0, Math.min(traffic.of(id), 2 ** 32 - 1)), true) : ids;
    },
    *scan(ids) {
      for (let at = 0; at < ids.length; at += BATCH_SIZE) yield ids.slice(at, at + BATCH_SIZE).map((id) => ({ id }));
    },
    urlOf: ({ id }) => (isKnown(id) ? id : NO_URL),
  };
}
