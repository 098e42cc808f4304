import type { JSX } from "preact";
import type { TableDescription } from "../../../model/schemas/tables";
import { useApi } from "../../core/load";
import { navigate, useQuery } from "../../core/router";
import { Chips } from "../../parts/filters";
import { listHref } from "../../parts/links";
import { Note } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { isAtWork } from "../start/crawl-list";
import { TableView } from "./table-view";

export function Tables({ crawl }: CrawlProps): JSX.Element {
  const [{ table: name = "pages", segment }] = useQuery();
  const loaded = useApi("GET /api/crawls/:id/tables", { id: crawl.id }, { again: () => isAtWork(crawl) && 2000 });

  function show({ tables }: { tables: TableDescription[] }): JSX.Element {
    const table = tables.find((it) => it.name === name);
    // The totals are of whole tables, so they would mislead while a segment narrows each of them.
    const choices = tables.map(({ name, label, total }) => ({
      value: name,
      label,
      count: segment ? undefined : (total ?? undefined),
    }));
    return (
      <div class="stack tight">
        <div class="toolbar">
          <Chips
            label="Table"
            choices={choices}
            value={name}
            onChange={(table) => navigate(listHref(crawl.id, { table, segment }))}
          />
        </div>
        {!crawl.summary && <Note>The crawl is not done. Ranks, duplicates, orphans and findings come when it is.</Note>}
        {table ? (
          <TableView key={name} crawl={crawl} table={table} />
        ) : (
          <Empty icon="search" title="This crawl has no such table" />
        )}
      </div>
    );
  }
  return <Await of={loaded}>{show}</Await>;
}
