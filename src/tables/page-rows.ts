// What the tables of links and images share: each page has some rows, and finalising has counted them.
import { type FinishedCrawl, pageIds } from "./crawl";
import type { QueryTable } from "./query/query-table";

export const isOfFormat1 = ({ summary, shape }: FinishedCrawl): boolean => Boolean(summary.finishedAt) && !shape.rows;

export function rowsByPage(
  crawl: FinishedCrawl,
  kind: "links" | "images",
): Pick<QueryTable, "hasManyRowsPerId" | "total" | "rowCountOf" | "ids"> {
  const { shape, ranks } = crawl;
  // A crawl that is still running, or is of format 1, has no counts.
  if (!shape.rows) return { hasManyRowsPerId: true, ids: () => pageIds(crawl) };
  const counts = kind === "links" ? ranks.linkRows : ranks.imageRows;
  return {
    hasManyRowsPerId: true,
    total: shape.rows[kind],
    rowCountOf: (id) => counts[id]!,
    ids: () => pageIds(crawl).filter((id) => counts[id]),
  };
}
