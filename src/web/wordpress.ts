import { Problem } from "../model/problem";
import { resolveUrl } from "./url";

/** Fetches a URL, following redirects. Where there is no answer, the status is 0 and the text says why. */
export type GetText = (
  url: string,
  method?: "HEAD",
) => Promise<{ status: number; headers: Record<string, string>; text: string }>;

export interface WordPressType {
  slug: string;
  restBase: string;
  route: string;
}

export interface WordPress {
  /** The REST API's root, which ends in `/wp-json/` or `?rest_route=/`. */
  root: string;
  types: WordPressType[];
}

/** Types that the API shows but that have no pages of their own worth crawling. */
const INTERNAL_TYPE = /^(attachment$|nav_menu_item$|wp_)/;
const PER_PAGE = 100;
const MOST_TYPES = 50;

function endpoint(root: string, route: string, query = ""): string {
  const url = `${root.replace(/(\/|%2F)?$/i, "/")}${route}`;
  return query ? `${url}${root.includes("?") ? "&" : "?"}${query}` : url;
}

function parse(text: string): unknown {
  try {
    // A plugin's warning or a BOM may come before the JSON.
    return JSON.parse(text.slice(Math.max(0, text.search(/[[{]["[\]{]/))));
  } catch {
    return null;
  }
}

function typesIn(text: string): WordPressType[] {
  return Object.entries(parse(text) ?? {}).flatMap(([slug, type]: [string, Record<string, unknown> | null]) =>
    typeof type?.rest_base === "string" && !INTERNAL_TYPE.test(slug)
      ? [{ slug, restBase: type.rest_base, route: `${type.rest_namespace || "wp/v2"}/${type.rest_base}` }]
      : [],
  );
}

/** Finds a site's REST API, or says why there is none. It tries the Link header, then /wp-json/, then ?rest_route=. */
export async function findWordPress(
  get: GetText,
  url: string,
  link: string | undefined,
  mostTries?: number,
): Promise<WordPress | { fault: string }> {
  const advertised = /<([^>]+)>;\s*rel="https:\/\/api\.w\.org\/"/.exec(link ?? "")?.[1];
  const bases = [resolveUrl(".", url)!, resolveUrl("/", url)!];
  const roots = [
    advertised && resolveUrl(advertised, url),
    ...bases.flatMap((base) => [`${base}wp-json/`, `${base}?rest_route=/`]),
  ].flatMap((root) => root || []);
  let cause: string | undefined;
  for (const root of [...new Set(roots)].slice(0, mostTries)) {
    const { status, text } = await get(endpoint(root, "wp/v2/types"));
    const types = status === 200 ? typesIn(text).slice(0, MOST_TYPES) : [];
    if (types.length > 0)
      return { root, types: types.sort((a, b) => Number(b.slug === "page") - Number(a.slug === "page")) };
    if (status !== 200 && status !== 404) cause ??= status === 0 ? text : `it answered HTTP ${status}`;
  }
  return { fault: cause ? `No WordPress REST API is open (${cause})` : "No WordPress REST API answers" };
}

const isNamed = ({ slug, restBase }: WordPressType, names: string[]): boolean =>
  names.includes(slug) || names.includes(restBase);

/**
 * Whether a post type is public. The API also lists private types, whose links lead to the home page, and tells only
 * editors which they are. Its search answers 400 for them, so that is the test.
 */
async function isPublic(get: GetText, root: string, { slug }: WordPressType): Promise<boolean> {
  if (slug === "post" || slug === "page") return true;
  const query = `subtype=${encodeURIComponent(slug)}&per_page=1&_fields=id`;
  return (await get(endpoint(root, "wp/v2/search", query))).status !== 400;
}

/** Chooses the types to crawl. Pages come first, so that a page limit cuts off old posts and not pages. */
export async function chooseTypes(
  get: GetText,
  { root, types }: WordPress,
  wanted: string[],
): Promise<WordPressType[]> {
  const unknown = wanted.find(
    (name) => !/^(all|posts|pages)$/.test(name) && !types.some((type) => isNamed(type, [name])),
  );
  if (unknown) {
    const names = types.map((type) => type.restBase).join(", ");
    throw new Problem("invalid", `This WordPress has no type "${unknown}"; it has ${names}.`);
  }
  const chosen: WordPressType[] = [];
  for (const type of types) {
    if (isNamed(type, wanted) || (wanted.includes("all") && (await isPublic(get, root, type)))) chosen.push(type);
  }
  return chosen;
}

export interface Listing {
  links: string[];
  total: number;
  isLast: boolean;
}

/**
 * Fetches one page of a type's published items, or returns null if the site refuses. The newest come first, so a post
 * that is published meanwhile can make an item appear twice, but cannot hide one.
 */
export async function listItems(
  get: GetText,
  { root }: WordPress,
  type: WordPressType,
  page: number,
  size = PER_PAGE,
): Promise<Listing | null> {
  const reply = await get(
    endpoint(root, type.route, `per_page=${size}&page=${page}&orderby=id&order=desc&_fields=link`),
  );
  // Without the paging headers, the end shows as this error.
  if (reply.status === 400 && page > 1) return { links: [], total: 0, isLast: true };
  const items = reply.status === 200 ? parse(reply.text) : null;
  if (!Array.isArray(items)) return null;
  const pages = Number(reply.headers["x-wp-totalpages"] ?? Number.POSITIVE_INFINITY);
  return {
    links: items.flatMap((item) => (typeof item?.link === "string" && resolveUrl(item.link, root)) || []),
    total: Number(reply.headers["x-wp-total"] ?? items.length),
    isLast: items.length === 0 || page >= pages,
  };
}
