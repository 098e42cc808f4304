import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clip } from "../../../export/escape";
import type { ExportLink } from "../../../model/export";
import { grouped } from "../../../model/wording";
import type { PageReport } from "../../../tables/schemas";
import { isPageRow } from "../../core/url-states";
import { Chips } from "../../parts/filters";
import { Card, useFirst } from "../../parts/layout";
import { OutLink, UrlLink } from "../../parts/links";
import { Badge } from "../../parts/marks";
import type { CrawlProps } from "../run/props";

const LABELS = { in: "In", internal: "Out", external: "To other sites" };
type Kind = keyof typeof LABELS;

function LinkRows({
  crawl,
  kind,
  links,
  total,
}: CrawlProps & { kind: Kind; links: ExportLink[]; total: number }): JSX.Element {
  const [shown, more] = useFirst(links, 8);
  const none = kind === "in" && !crawl.summary ? "Incoming links are known when the crawl is done." : "There are none.";
  return (
    <>
      <ul class="rows links">
        {shown.map(({ url, anchor, rel }) => (
          <li key={`${url} ${rel}`} class="row">
            {kind === "external" ? <OutLink url={url}>{clip(url, 200)}</OutLink> : <UrlLink crawl={crawl} url={url} />}
            <span class="soft">
              {clip(anchor, 200) || <i>No text</i>} {rel && <Badge tone="info">{clip(rel, 40)}</Badge>}
            </span>
          </li>
        ))}
        {!links.length && <li class="row soft">{none}</li>}
        {!more && total > links.length && <li class="row soft">{`The first ${links.length} of ${grouped(total)}.`}</li>}
      </ul>
      {more}
    </>
  );
}

export function Links({ crawl, report: { page, inlinks } }: CrawlProps & { report: PageReport }): JSX.Element {
  const [kind, setKind] = useState<Kind>("in");
  const lists: Partial<Record<Kind, ExportLink[]>> = { in: inlinks.links, ...(isPageRow(page) && page.links) };
  const countOf = (of: Kind): number => (of === "in" ? inlinks.total : lists[of]!.length);
  const choices = (Object.keys(lists) as Kind[]).map((value) => ({
    value,
    label: LABELS[value],
    count: countOf(value),
  }));
  return (
    <Card
      isFlush
      title="Links"
      aside={<Chips<Kind> label="Direction" choices={choices} value={kind} onChange={setKind} />}
    >
      <LinkRows key={kind} crawl={crawl} kind={kind} links={lists[kind]!} total={countOf(kind)} />
    </Card>
  );
}
