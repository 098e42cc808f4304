import type { JSX } from "preact";
import { grouped } from "../../../model/wording";
import { useApi } from "../../core/load";
import { type Fact, Stats } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";

/** How many rows each table has. */
export function Totals({ crawl: { id } }: CrawlProps): JSX.Element {
  const total = (table: string, rows: number | null): JSX.Element => (
    <a href={listHref(id, { table })}>{rows === null ? "Count" : grouped(rows)}</a>
  );
  return (
    <Card title="What the crawl found">
      <Await of={useApi("GET /api/crawls/:id/tables", { id })}>
        {({ tables }) => <Stats of={tables.map((table): Fact => [table.label, total(table.name, table.total)])} />}
      </Await>
    </Card>
  );
}
