import type { ComponentChildren, JSX } from "preact";
import { clip } from "../../../export/escape";
import { grouped } from "../../../model/wording";
import { having, type List, type TableRow, useList } from "../../core/lists";
import { useQuery } from "../../core/router";
import { isPageRow, type Row } from "../../core/url-states";
import { Chips } from "../../parts/filters";
import { Card } from "../../parts/layout";
import { crawlHref, listHref, UrlLink } from "../../parts/links";
import { Badge } from "../../parts/marks";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { statusCell } from "../tables/cells";

const SHOWN = 8;

interface Kind {
  label: string;
  listOf(row: Row): List;
  /** The columns to fetch. The first is the URL to show. */
  columns: string[];
  describe(row: TableRow): ComponentChildren;
}

const describeLink = ({ anchor, rel }: TableRow): ComponentChildren => (
  <>
    {clip(anchor as string, 200) || <i>No text</i>} {!!rel && <Badge tone="info">{clip(rel as string, 40)}</Badge>}
  </>
);

/** A link to a redirect counts for the URL where it ends. The redirect itself shows the links that name it. */
const linksTo = (row: Row): List => ({
  table: "links",
  where: having(!isPageRow(row) && row.reason === "redirect" ? { target: row.url } : { finalUrl: row.url }),
});

const KINDS: Record<string, Kind> = {
  in: { label: "In", listOf: linksTo, columns: ["source", "anchor", "rel"], describe: describeLink },
  out: {
    label: "Out",
    listOf: ({ url }) => ({ table: "links", where: having({ source: url }) }),
    columns: ["target", "anchor", "rel", "status"],
    describe: describeLink,
  },
  redirects: {
    label: "Redirects here",
    listOf: ({ url }) => ({ table: "redirects", where: having({ finalUrl: url }) }),
    columns: ["url", "hops", "status"],
    describe: ({ hops }) => (hops === 1 ? "Directly" : `In ${hops} hops`),
  },
  images: {
    label: "Images",
    listOf: ({ url }) => ({ table: "images", where: having({ page: url }) }),
    columns: ["image", "alt", "status"],
    describe: ({ alt }) => (alt ? clip(alt as string, 200) : <i>No alt text</i>),
  },
};

/** The first of a URL's links, redirects or images, and the way to all of them. */
export function Links({ crawl, row }: CrawlProps & { row: Row }): JSX.Element {
  const [{ links = "in" }, setQuery] = useQuery();
  const names = isPageRow(row) ? Object.keys(KINDS) : ["in", "redirects"];
  const name = names.includes(links) ? links : "in";
  const { listOf, columns, describe } = KINDS[name]!;
  const choices = names.map((value) => ({ value, label: KINDS[value]!.label }));
  return (
    <Card
      isFlush
      title="Links"
      aside={<Chips label="Which" choices={choices} value={name} onChange={(links) => setQuery({ links })} />}
    >
      <Await of={useList(crawl.id, listOf(row), SHOWN, columns)}>
        {({ total, rows }) => (
          <>
            <ul class="rows links">
              {rows.map((it, at) => (
                <li key={at} class="row">
                  <UrlLink crawl={crawl} url={it[columns[0]!] as string} />
                  <span class="soft">{describe(it)}</span>
                  <small>{statusCell(it.status)}</small>
                </li>
              ))}
              {total === 0 && <li class="row soft">There are none.</li>}
            </ul>
            <div class="more">
              {total > 0 && (
                <a class="button small" href={listHref(crawl.id, listOf(row))}>
                  {total > SHOWN ? `List all ${grouped(total)}` : "Open as a table"}
                </a>
              )}
              {crawl.summary && isPageRow(row) && crawl.options.words !== "discovery" && (
                <a class="button small" href={crawlHref(crawl.id, "opportunities", { url: row.url })}>
                  Find pages that could link here
                </a>
              )}
            </div>
          </>
        )}
      </Await>
    </Card>
  );
}
