import type { PageDetail } from "../../model/export";
import type { ListQuery } from "../../tables/list";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import type { PageList } from "../../tables/schemas";

/** Queries a crawl's page list. */
export type Lister = (query: ListQuery) => Promise<PageList>;

export const CRAWL_ORDER = { sort: "crawl", order: "asc" } as const;

/** A batch is measured by the size of its pages' HTML, which is known before their content is read. */
const BATCH_BYTES = 4 * 1024 * 1024;
export const BATCH_PAGES = 100;
const BATCH_URLS = 5000;

/** How many of these rows, from the first on, fit one batch. They need not have their content yet. */
export function fittingOneBatch(rows: { bytes?: number }[]): number {
  let [count, bytes] = [0, 0];
  while (count < Math.min(rows.length, BATCH_PAGES) && bytes < BATCH_BYTES) bytes += rows[count++]!.bytes ?? 0;
  return count;
}

export async function* allPages(list: Lister, details: PageDetail[]): AsyncGenerator<ExportPage[]> {
  for (let offset = 0; ; ) {
    const limit = fittingOneBatch((await list({ ...CRAWL_ORDER, offset, limit: BATCH_PAGES })).pages);
    if (limit === 0) return;
    yield (await list({ ...CRAWL_ORDER, offset, limit, details })).pages as ExportPage[];
    offset += limit;
  }
}

export async function* allFailures(list: Lister): AsyncGenerator<OtherUrl[]> {
  for (let offset = 0, total = 1; offset < total; offset += BATCH_URLS) {
    const batch = await list({ ...CRAWL_ORDER, filter: "errors", offset, limit: BATCH_URLS });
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
