import type { Opportunities, Opportunity } from "../model/schemas/attachments";
import type { Client, JobOptions } from "./client";
import type { QueryOf } from "./types";

const PER_REQUEST = 200;

/** The strongest link opportunities, up to `most` of them. */
export async function fetchOpportunities(
  client: Client,
  id: string,
  query: QueryOf<"GET /api/crawls/:id/opportunities">,
  { most = Number.POSITIVE_INFINITY, ...job }: JobOptions & { most?: number },
): Promise<Opportunities> {
  const rows: Opportunity[] = [];
  for (;;) {
    const paging = { offset: rows.length, limit: Math.min(PER_REQUEST, most - rows.length) };
    const input = { id, query: { ...query, ...paging } };
    const found = await client.awaitJob("GET /api/crawls/:id/opportunities", input, job);
    rows.push(...found.opportunities);
    if (found.opportunities.length === 0 || rows.length >= Math.min(most, found.total))
      return { ...found, opportunities: rows };
  }
}
