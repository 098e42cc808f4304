import type { JSX } from "preact";
import type { Attachment } from "../../../model/schemas/attachments";
import { having, useList } from "../../core/lists";
import { useApi } from "../../core/load";
import { type Fact, Facts } from "../../parts/charts";
import { Card } from "../../parts/layout";
import type { CrawlProps } from "../run/props";
import { cellOf } from "../tables/cells";

type Props = CrawlProps & { url: string };

function Values({ crawl, url, columns }: Props & Pick<Attachment, "columns">): JSX.Element | null {
  const names = columns.map(({ name }) => name);
  const { data } = useList(crawl.id, { table: "traffic", where: having({ url }) }, 1, names);
  const facts = columns.map((it): Fact => [it.label, cellOf(crawl, it, data?.rows[0]?.[it.name])]);
  const known = facts.filter(([, value]) => value !== null);
  return known.length === 0 ? null : (
    <Card title="Your data">
      <Facts of={known} />
    </Card>
  );
}

/** What the attached files say of one URL, which the crawl need not know. */
export function AttachedFacts({ crawl, url }: Props): JSX.Element | null {
  const files = useApi("GET /api/crawls/:id/attachments", crawl.summary ? { id: crawl.id } : null).data?.attachments;
  const columns = (files ?? []).flatMap((file) => file.columns);
  return columns.length === 0 ? null : <Values crawl={crawl} url={url} columns={columns} />;
}
