import { PAGE_FILTERS, PAGE_SORTS } from "./list";
import { pagesTable } from "./pages";

/**
 * The page list's columns, sorts and filters as plain data. `scripts/build-ui.mjs` writes it into the web UI, which so
 * needs neither zod nor the code that reads a crawl.
 */
export const PAGE_LIST_OUTLINE = {
  columns: pagesTable.columns
    .filter(({ detail }) => !detail)
    .map(({ name, label, schema }) => ({ name, label, isNumber: schema.safeParse(1).success })),
  sorts: PAGE_SORTS,
  filters: PAGE_FILTERS,
};
