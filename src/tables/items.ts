import { count, text } from "../model/schemas/basics";
import { type FinishedCrawl, pageIds } from "./crawl";
import type { QueryTable } from "./query/query-table";
import { type Column, columnMaker, urlColumn } from "./table";

/** `id` is the page that the item is on. */
interface Item {
  id: number;
  position: number;
  /** In the order of the crawl's fields. */
  values: (string | null)[];
}

const column = columnMaker<Item>();

const builtIn: Record<string, Column<Item>> = {
  page: urlColumn("Page", text, (id, { urls }) => urls.url(id), { isUrl: true }),
  position: column("Position", count.describe("Its place on the page, from 1"), (item) => item.position),
};

/** A row for each element that the option `item` matches, with a column for each field. */
export function itemsTable(crawl: FinishedCrawl): QueryTable<Item> {
  const names = Object.keys(crawl.options.fields);
  const extracted = names.map((name, at) => [
    Object.hasOwn(builtIn, name) ? `field:${name}` : name,
    column(name, text.nullable(), ({ values }) => values[at] ?? null),
  ]);
  return {
    name: "items",
    label: "Items",
    columns: { ...builtIn, ...Object.fromEntries(extracted) },
    hasManyRowsPerId: true,
    ids: () => pageIds(crawl),
    async *scan(ids) {
      for await (const pages of crawl.pages(["data"], ids)) {
        yield pages.flatMap(({ id, data: { items = [] } }) =>
          items.map((item, at) => ({
            id,
            position: at + 1,
            values: names.map((name) => item[name]?.join(" | ") || null),
          })),
        );
      }
    },
  };
}
