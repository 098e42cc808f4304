import type { Trap } from "../../../model/site";
import { namesFilter, pathFilters } from "./filters";

export interface Family {
  kind: Trap["kind"];
  /** Equal for the URLs of one family, and readable. */
  pattern: string;
  /** This URL's filters, in order, where they are segments of its path. */
  filters?: string[];
}

const PATH_DATE =
  /\/\d{4}([-/_](0?[1-9]|1[0-2]|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?)|[-/]?W\d\d?)([-/_]\d\d?)?(\/(day|week|month|list))?(\/|\.html?)?$/i;
const QUERY_DATE = /(^|&)(\w*(year|month|week|day|date|cal)\w*(?<!id)=[\d-]+|[^=&]+=\d{4}-\d\d?(-\d\d?)?)(&|$)/i;
/** Where the path says "calendar", a year, an offset or a timestamp is a date too. */
const CALENDAR_NUMBER = /(\/(?:[ck]alend[ae]r|cal)(?:\.\w+)?(?:\/|\/?\?\w+(?<!id)=))-?\d+\/?$/i;
const TOKEN = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{12,}/gi;
const SECRET = /([?&](?:sid|\w{0,20}(?:token|sess|session|nonce|csrf)(?:_?id)?)=)[\w%.-]{8,}/gi;
const SECRET_MASK = /(token|sess|session|[?&]sid|nonce|csrf)(_?id)?=\*/i;
/** One script often serves a whole site, and these say which part of it. */
const ROUTING = /(?<=^|&)(route|option|controller|module|main_page)=[^&]*&?/g;
const VALUE_LIST = /[a-z](,|\||%2C|%7C)[a-z]/i;
const PAGE_NUMBER = /\/(page|seite|p)[-/]?\d+\/?$/i;

/** The kind of trap that a URL of this shape could be part of. Its pages decide whether it is one. */
export function familyOf(url: string): Family | null {
  const root = url.indexOf("/", 8);
  const [origin, tail] = [url.slice(0, root), url.slice(root)];
  if (!/[\d?]/.test(tail) && !namesFilter(tail)) return null;
  const at = tail.indexOf("?");
  const masked = (at < 0 ? tail : tail.replace(SECRET, "$1*")).replace(TOKEN, "*");
  if (masked !== tail) return { kind: "session-id", pattern: origin + masked };
  const [path, query] = at < 0 ? [tail, ""] : [tail.slice(0, at), tail.slice(at + 1)];
  if (PATH_DATE.test(path)) return { kind: "calendar", pattern: origin + path.replace(PATH_DATE, "/*") };
  // A query or a page number can be a trap of its own, whatever the path.
  const { base, filters } = (query || PAGE_NUMBER.test(path) ? null : pathFilters(path)) ?? {};
  if (filters) return { kind: "facets", pattern: `${origin}${base}/*/*`, filters };
  if (QUERY_DATE.test(query)) return { kind: "calendar", pattern: `${origin}${path}?*` };
  if (CALENDAR_NUMBER.test(tail)) return { kind: "calendar", pattern: origin + tail.replace(CALENDAR_NUMBER, "$1*") };
  if (query.includes("&") || VALUE_LIST.test(query)) {
    return { kind: "facets", pattern: `${origin}${path}?${`${query}&`.match(ROUTING)?.join("") ?? ""}*&*` };
  }
  if (query) return { kind: "endless-pages", pattern: `${origin}${path}?${query.split("=", 1)[0]}=*` };
  return PAGE_NUMBER.test(path) ? { kind: "endless-pages", pattern: origin + path.replace(/\d+(\/?)$/, "*$1") } : null;
}

/** Whether a URL differs from another in several parameters, or lists several values. `path=1_7` and `path=2` only name two pages. */
export function combinesParameters(other: string, url: string): boolean {
  const [before, after] = [new URL(other).searchParams, new URL(url).searchParams];
  const names = [...new Set([...before.keys(), ...after.keys()])];
  const changed = names.filter((name) => before.get(name) !== after.get(name));
  return changed.length > 1 || after.size > new Set(after.keys()).size || VALUE_LIST.test(String(after));
}

const DEEPEST_PATH = 32;

/** The start of a path in which a segment, or a run of them, keeps coming back, or which is deeper than any real one. */
export function repeatingPrefix(url: string): string | null {
  const segments = url.split("?", 1)[0]!.split("/");
  if (segments.length < 7) return null;
  const seen = new Map<string, number[]>();
  for (const [at, segment] of segments.entries()) {
    if (at < 3) continue;
    // Short segments repeat in dates and sharded paths.
    const most = /^(\d*|..?)$/.test(segment) ? 10 : 4;
    const places = seen.get(segment) ?? [];
    if (places.push(at) === most) return segments.slice(0, places[0]).join("/");
    seen.set(segment, places);
  }
  return segments.length > DEEPEST_PATH + 3 ? segments.slice(0, 4).join("/") : null;
}

/** Where a URL carries its token: after this much of the path, or in this parameter. */
const slotOf = ({ pattern }: Family): string => pattern.split("*", 1)[0]!.replace(/^.*[?&]/, "");

/** Whether a URL was found on a page of its own family. One that the rest of the site links to is fetched in any case. */
export function isLinkedFromOwnFamily(family: Family, foundOn: string): boolean {
  if (family.filters) {
    const path = foundOn.slice(foundOn.indexOf("/", 8));
    return namesFilter(path) || family.filters.some((filter) => path.includes(`/${filter}`));
  }
  const parent = familyOf(foundOn);
  // A token that names a product or an article is not handed on from page to page.
  if (family.kind === "session-id")
    return SECRET_MASK.test(family.pattern) || (parent?.kind === family.kind && slotOf(parent) === slotOf(family));
  // A calendar's day, week and month views feed each other.
  if (family.kind === "calendar" && parent?.kind === "calendar") return true;
  return parent?.pattern === family.pattern || family.pattern.startsWith(`${foundOn.split("?", 1)[0]}?`);
}

/** A link such as `/login?next=/this/page`, of which every page has a new one. */
export function pointsBack(url: string, page: string): boolean {
  const query = url.indexOf("?");
  const path = page.slice(page.indexOf("/", 8)).split("?", 1)[0]!;
  return query > 0 && path !== "/" && url.slice(query).replace(/%2F/gi, "/").includes(path);
}

/** Every filtered list has further pages, so they are no sign that it brought something new. */
export const continuesFilteredList = (url: string, { filters }: Family, page: string): boolean =>
  filters !== undefined && url.startsWith(page) && PAGE_NUMBER.test(url);
