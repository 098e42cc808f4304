import type { ColumnDescription, TableDescription } from "../../../model/schemas/tables";
import { type Condition, parseFilter } from "../../../tables/query/filter-syntax";
import { shortUrl } from "../../core/wording";
import { valueName } from "./cells";

export type Comparison = Condition["operator"];

const PRESENCE = { is: "is not empty", not: "is empty" };
const EQUALITY = { "=": "is", "!=": "is not" };
const ORDER = { ">=": "is at least", "<=": "is at most", ">": "is more than", "<": "is less than" };
const TEXT = { "~": "contains", "!~": "does not contain", ...EQUALITY, "^=": "starts with", "$=": "ends with" };

const COMPARISONS: Record<ColumnDescription["type"], Partial<Record<Comparison, string>>> = {
  text: { ...TEXT, ...PRESENCE },
  url: { ...TEXT, ...PRESENCE },
  number: { ...EQUALITY, ...ORDER, ...PRESENCE },
  boolean: { is: "is yes", not: "is no" },
  list: { "=": "has", "!=": "does not have", "~": "contains", ">=": "has at least", ...PRESENCE },
};

/** The comparisons that suit a column, each with its words. The usual one comes first. */
export const comparisonsOf = ({ type, values }: ColumnDescription): Partial<Record<Comparison, string>> =>
  values ? { ...EQUALITY, ...PRESENCE } : COMPARISONS[type];

/** A filter that cannot be read has no conditions here. The server then says what is wrong with it. */
export function conditionsOf(where: string): Condition[] {
  try {
    return parseFilter(where);
  } catch {
    return [];
  }
}

/** A condition in words, such as "Status is at least 400". */
export function describeCondition(
  { column: name, operator, values }: Condition,
  table: TableDescription,
  site: string,
): string {
  const column = table.columns.find((it) => it.name === name);
  if (column?.type === "boolean" && values.length === 0) return `${column.label}: ${operator === "is" ? "yes" : "no"}`;
  const words = (column && COMPARISONS[column.type][operator]) ?? operator;
  const shown = values.map((value) => (column?.values ? valueName(name, value) : shortUrl(value, site)));
  return `${column?.label ?? name} ${words} ${shown.join(" or ")}`.trim();
}

/** The filters that people ask for most, by table and name. */
export const COMMON_FILTERS: Record<string, Record<string, string>> = {
  pages: {
    Indexable: "indexable",
    Noindex: "noindex",
    Canonicalised: "!indexable !noindex",
    Duplicates: "isDuplicate",
    Orphans: "orphan=true,sitemap",
    "In the sitemap": "inSitemap",
    "Not in the sitemap": "!inSitemap sitemapReason",
  },
  "other-urls": { Broken: "broken", Files: "kind=resource", "On other sites": "kind=external" },
  urls: { Broken: "broken", "Not requested": "!status !cause" },
  links: {
    Broken: "broken",
    Redirected: "status=3xx",
    "In the content": "position=content",
    "To other sites": "!internal",
    Nofollow: "rel~nofollow",
  },
  images: { "No alt attribute": "altMissing", Broken: "broken", "Over 100 KB": "bytes>100000" },
  redirects: { Chains: "hops>1", Temporary: "status=302,303,307", Broken: "broken" },
  cases: { "High or critical": "severity=critical,high" },
  traffic: {
    Failing: "failing",
    "No links": "unlinked",
    "Fetched in vain": "botWaste",
    "Never fetched": "neverFetched",
    "Not in the crawl": "unmatched",
  },
  migration: { "Needs a fix": "needsFix" },
};

/** Those whose columns the table has. The filters about bots, for one, need a log. */
export const commonFilters = ({ name, columns }: TableDescription): [label: string, filter: string][] =>
  Object.entries(COMMON_FILTERS[name] ?? {}).filter(([, filter]) =>
    conditionsOf(filter).every(({ column }) => columns.some((it) => it.name === column)),
  );
