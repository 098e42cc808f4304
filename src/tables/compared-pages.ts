// The few columns of a page that a comparison hashes. They are quicker to read than a whole row.
import { pagesTable } from "./pages";
import { defineTable, type RowOfTable } from "./table";

const { url, status, state, depth, title, description, canonical, noindex, indexable, textHash, rules } =
  pagesTable.definition.columns;

type Item = Parameters<typeof url.value>[0];

export const comparedPagesTable = defineTable({
  columns: { url, status, state, depth, title, description, canonical, noindex, indexable, textHash, rules },
  // None of these columns reads the counts of links.
  scan: (crawl, ids) => crawl.pages(["response", "facts"], ids) as AsyncIterable<Item[]>,
});

export type ComparedPage = RowOfTable<typeof comparedPagesTable>;
