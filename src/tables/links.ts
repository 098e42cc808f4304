import * as z from "zod";
import { LINK_ELEMENTS, type LinkElement, POSITIONS, type Position } from "../model/page";
import { flag, text } from "../model/schemas/basics";
import type { StoredPage } from "../model/stored";
import { NO_URL } from "../model/urls";
import type { FinishedCrawl } from "./crawl";
import { ofTarget, outcomeColumns, type Reference } from "./outcome";
import { isOfFormat1, rowsByPage } from "./page-rows";
import type { QueryTable, Test } from "./query/query-table";
import { columnMaker, urlColumn } from "./table";

/** `id` is the page that has the link. */
interface Link extends Reference {
  url: string;
  anchor: string;
  rel: string;
  element: LinkElement | null;
  position: Position | null;
}

const column = columnMaker<Link>();

/** The id of a link's target decides these. */
const targetColumns = {
  status: ofTarget(outcomeColumns.status),
  broken: ofTarget(outcomeColumns.broken, false),
  internal: ofTarget(
    urlColumn("Internal", flag, (id, { urls }) => urls.internal(id)),
    false,
  ),
  state: ofTarget(outcomeColumns.state, "external"),
  finalUrl: ofTarget(outcomeColumns.finalUrl),
  finalStatus: ofTarget(outcomeColumns.finalStatus),
};

const columns = {
  source: urlColumn("Source", text, (id, { urls }) => urls.url(id), { isUrl: true }),
  target: column("Target", text, (link) => link.url, { isUrl: true }),
  anchor: column("Anchor", text.describe("The link's text, or the alt text of its image"), (link) => link.anchor),
  rel: column("Rel", text, (link) => link.rel),
  element: column("Element", z.enum(LINK_ELEMENTS).nullable(), (link) => link.element),
  position: column("Position", z.enum(POSITIONS).nullable(), (link) => link.position),
  ...targetColumns,
};

/** A page of format 1 has only one link for each target. */
function linksOf({ id, links, occurrences }: StoredPage<"links" | "occurrences">): Link[] {
  const found =
    occurrences?.links ?? links.map((link) => ({ link, anchor: link.anchor, element: null, position: null }));
  return found.map(({ link, anchor, element, position }) => ({
    id,
    to: link.id,
    url: link.url,
    anchor,
    rel: link.rel,
    element,
    position,
  }));
}

/** A flag for each URL that a matching link may lead to. Null if the tests do not rule out the unlisted URLs. */
function wantedTargets({ urls }: FinishedCrawl, tests: Test<Link>[]): Uint8Array | null {
  const byTarget = tests.filter((test) => Object.hasOwn(targetColumns, test.column));
  const passes = (to: number): boolean => byTarget.every((test) => test.passes({ to } as Link));
  const named = tests
    .find(({ column, operator }) => column === "target" && operator === "=")
    ?.values.map((typed) => (URL.canParse(typed) ? urls.find(new URL(typed).href) : NO_URL));
  // Every link to one of the site's own URLs has that URL's id.
  const isNamed = named?.every((id) => id !== NO_URL && urls.internal(id));
  if (!isNamed && passes(NO_URL)) return null;
  return new Uint8Array(urls.size).map((_, to) => Number((!isNamed || named!.includes(to)) && passes(to)));
}

/** A page's edges are several times quicker to read than its links, and show whether it links to a wanted URL. */
function pagesLinkingTo(crawl: FinishedCrawl, wanted: Uint8Array): (ids: number[]) => Promise<number[]> {
  const isAnyWanted = wanted.includes(1);
  return async (ids) => {
    const found: number[] = [];
    for await (const pages of isAnyWanted ? crawl.pages(["edges"], ids) : []) {
      for (const { id, edges } of pages) if (edges.some((edge) => wanted[edge >>> 1])) found.push(id);
    }
    return found;
  };
}

function noticeOf(crawl: FinishedCrawl): string | undefined {
  const { options } = crawl;
  const unchecked = [
    !options.checkExternal && !options.followHosts && "other sites (`checkExternal`)",
    !options.resources && "files such as images (`resources`)",
  ].filter(Boolean);
  const sentences = [
    isOfFormat1(crawl) &&
      "Version 0.1.0 stored this crawl, and kept one link for each page and target, without its element or position. Crawl again to get every link.",
    unchecked.length > 0 && `Links to ${unchecked.join(" and to ")} were not checked, so they have no status.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** A row for each link on each page, in the order of the markup. */
export const linksTable = (crawl: FinishedCrawl): QueryTable<Link> => ({
  name: "links",
  label: "Links",
  columns,
  shown: ["source", "target", "anchor", "rel", "element", "position", "status"],
  notice: noticeOf(crawl),
  ...rowsByPage(crawl, "links"),
  async *scan(ids) {
    for await (const pages of crawl.pages(["links", "occurrences"], ids)) yield pages.flatMap(linksOf);
  },
  shortcut(tests) {
    const wanted = wantedTargets(crawl, tests);
    return wanted && pagesLinkingTo(crawl, wanted);
  },
});
