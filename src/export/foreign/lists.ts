import type { PageDetail } from "../../model/export";
import type { ListQuery } from "../../tables/list";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import type { PageList } from "../../tables/schemas";

/** Queries a crawl's page list. The answers in other products' formats read nothing else. */
export type Lister = (query: ListQuery) => Promise<PageList>;

export const CRAWL_ORDER = { sort: "crawl", order: "asc" } as const;

/** A batch is measured by the size of its pages' HTML, which is known before their content is read. */
const BATCH_BYTES = 4 * 1024 * 1024;
const BATCH_PAGES = 100;
const BATCH_URLS = 5000;

/** The pages from an offset on, as many as fit one batch, and how many there are in all. */
export async function pageBatch(
  list: Lister,
  details: PageDetail[],
  offset: number,
  most = BATCH_PAGES,
): Promise<{ pages: ExportPage[]; total: number }> {
  const outline = await list({ ...CRAWL_ORDER, offset, limit: Math.min(most, BATCH_PAGES) });
  let [limit, bytes] = [0, 0];
  while (limit < outline.pages.length && bytes < BATCH_BYTES) bytes += outline.pages[limit++]!.bytes ?? 0;
  const { pages, total } = limit > 0 ? await list({ ...CRAWL_ORDER, offset, limit, details }) : outline;
  return { pages: pages as ExportPage[], total };
}

export async function* allPages(list: Lister, details: PageDetail[]): AsyncGenerator<ExportPage[]> {
  for (let offset = 0, total = 1; offset < total; ) {
    const batch = await pageBatch(list, details, offset);
    yield batch.pages;
    offset += batch.pages.length;
    total = batch.pages.length > 0 ? batch.total : 0;
  }
}

export async function* allOthers(list: Lister, filter: "errors" | "unvisited"): AsyncGenerator<OtherUrl[]> {
  for (let offset = 0, total = 1; offset < total; offset += BATCH_URLS) {
    const batch = await list({ ...CRAWL_ORDER, filter, offset, limit: BATCH_URLS });
    total = batch.total;
    yield batch.pages as OtherUrl[];
  }
}

/** Why a URL gave no page, in a few words. */
export const faultOf = ({ reason, status, cause, note }: OtherUrl): string =>
  reason === "error" ? `HTTP ${status}` : [cause ? `Not reached (${cause})` : reason, note].filter(Boolean).join(": ");

/** A JSON array of each batch's items, as `shape` gives them. */
export async function* jsonArray<T>(
  batches: AsyncIterable<T[]>,
  shape: (batch: T[]) => unknown[],
): AsyncGenerator<string> {
  yield "[";
  let separator = "";
  for await (const batch of batches) {
    const items = JSON.stringify(shape(batch)).slice(1, -1);
    yield items && separator + items;
    if (items) separator = ",";
  }
  yield "]";
}
