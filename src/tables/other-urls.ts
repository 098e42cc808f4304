import * as z from "zod";
import { FLAG } from "../model/ranks";
import { flag, number, text, texts } from "../model/schemas/basics";
import {
  FAILURE_CAUSES,
  isFailure,
  isPage,
  isUnvisited,
  NO_URL,
  ORIGINS,
  URL_STATES,
  type UrlDetail,
  type UrlState,
} from "../model/urls";
import { type FinishedCrawl, failedRules, hopsFrom, urlOrNull } from "./crawl";
import { withOutsideColumns } from "./outside";
import { columnMaker, defineTable, type RowOfTable } from "./table";
import { hops } from "./values";

/** What several columns need of a URL, looked up once. */
export interface KnownUrl {
  id: number;
  state: UrlState;
  detail: UrlDetail;
}

const BATCH_SIZE = 4000;

const column = columnMaker<KnownUrl>();

const lookUp = ({ urls }: FinishedCrawl, id: number): KnownUrl => ({
  id,
  state: urls.state(id),
  detail: urls.detail(id),
});

function reasonOf({ id, state }: KnownUrl, { ranks, shape }: FinishedCrawl): UrlState | "noindex" | "duplicate" {
  if (isPage(state) && ranks.flags[id]! & FLAG.noindex && !shape.whollyNoindex) return "noindex";
  return ranks.duplicateOf[id] === NO_URL ? state : "duplicate";
}

function kindOf({ id, state }: KnownUrl, { urls }: FinishedCrawl): "page" | "resource" | "external" {
  if (urls.isResource(id)) return "resource";
  if (!urls.internal(id)) return "external";
  return state === "file" ? "resource" : "page";
}

function originalOf({ id, state }: KnownUrl, { urls, ranks }: FinishedCrawl): string | undefined {
  if (ranks.duplicateOf[id] !== NO_URL) return urls.url(ranks.duplicateOf[id]!);
  return state === "alias" ? urls.url(urls.target(id)) : undefined;
}

function rulesIfAny({ id }: KnownUrl, crawl: FinishedCrawl): string[] | undefined {
  const rules = failedRules(crawl, id);
  return rules.length > 0 ? rules : undefined;
}

/** A redirect has no target when that lies past the crawl's limits. */
const hasTarget = ({ id, state }: KnownUrl, { urls }: FinishedCrawl): boolean =>
  state === "redirect" && urls.target(id) !== NO_URL;

const columns = {
  url: column("URL", text, ({ id }, { urls }) => urls.url(id), { isUrl: true, saved: "required" }),
  status: column("Status", number.nullable(), ({ id }, { urls }) => urls.status(id) || null, { saved: "required" }),
  reason: column(
    "Outcome",
    z.enum([...URL_STATES, "noindex", "duplicate"]).describe("Why the URL is not among the pages"),
    reasonOf,
    { saved: "required" },
  ),
  kind: column("Kind", z.enum(["page", "resource", "external"]), kindOf),
  foundBy: column("Found by", z.enum(ORIGINS), ({ id }, { urls }) => urls.origin(id)),
  foundOn: column("Found on", text.nullable(), ({ id }, { urls }) => urlOrNull(urls, urls.from(id)), { isUrl: true }),
  contentType: column("Content type", text.optional(), ({ detail }) => detail.contentType),
  bytes: column("Bytes", number.optional(), ({ detail }) => detail.bytes),
  cacheControl: column("Cache-Control", text.optional(), ({ detail }) => detail.cacheControl),
  cause: column("Cause of failure", z.enum(FAILURE_CAUSES).optional(), ({ detail }) => detail.cause),
  note: column("Note", text.optional(), ({ detail }) => detail.note),
  refresh: column(
    "Is a refresh",
    flag.optional().describe("The redirect is a meta refresh or a Refresh header"),
    ({ detail }) => detail.refresh,
  ),
  redirectTo: column(
    "Redirects to",
    text.optional(),
    (known, crawl) => (hasTarget(known, crawl) ? crawl.urls.url(crawl.urls.target(known.id)) : undefined),
    { isUrl: true },
  ),
  redirectChain: column(
    "Redirects",
    hops.optional().describe("This URL and each that its redirects lead to"),
    (known, crawl) => (hasTarget(known, crawl) ? hopsFrom(crawl.urls, known.id) : undefined),
    { inCsv: false },
  ),
  duplicateOf: column("Duplicate of", text.optional(), originalOf, { isUrl: true }),
  rules: column("Failed rules", texts.optional(), rulesIfAny),
};

/** A row for each known URL that gave no page, or whose page an export leaves out. It reads nothing from storage. */
const ownTable = defineTable({
  columns,
  filters: {
    errors: (id, { urls }) => isFailure(urls.state(id)),
    redirects: (id, { urls }) => urls.state(id) === "redirect",
    unvisited: (id, { urls }) => isUnvisited(urls.state(id)),
  },
  *scan(crawl, ids): Iterable<KnownUrl[]> {
    for (let at = 0; at < ids.length; at += BATCH_SIZE) {
      yield ids.slice(at, at + BATCH_SIZE).map((id) => lookUp(crawl, id));
    }
  },
});

export const otherUrlsTable = withOutsideColumns(ownTable);

export type OtherUrl = RowOfTable<typeof otherUrlsTable>;

export const otherUrl = (crawl: FinishedCrawl, id: number): OtherUrl => otherUrlsTable.row(lookUp(crawl, id), crawl);
