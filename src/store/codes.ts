// The numbers by which names are stored. Users' data holds them, so a number is never changed or used again.
import type { LinkElement, Position } from "../model/page";
import type { Origin, UrlState } from "../model/urls";

export const STATE_CODES: Record<UrlState, number> = {
  page: 0,
  "needs-javascript": 1,
  checked: 2,
  file: 3,
  redirect: 4,
  alias: 5,
  error: 6,
  failed: 7,
  throttled: 8,
  challenged: 9,
  queued: 10,
  "max-pages": 11,
  "max-depth": 12,
  "max-hosts": 13,
  "max-host-pages": 14,
  "max-redirects": 15,
  robots: 16,
  excluded: 17,
  "outside-directory": 18,
  external: 19,
  "not-followed": 20,
  "not-checked": 21,
  trap: 22,
  action: 23,
  private: 24,
  frozen: 25,
  "host-down": 26,
  "sampled-out": 27,
};

export const ORIGIN_CODES: Record<Origin, number> = {
  start: 0,
  link: 1,
  redirect: 2,
  sitemap: 3,
  list: 4,
  wordpress: 5,
  canonical: 6,
  hreflang: 7,
  resource: 8,
  check: 9,
};

export const CHUNK_CODES = {
  spec: 0,
  urls: 1,
  site: 2,
  traps: 3,
  checks: 4,
  scratch: 5,
  inlinks: 6,
  ranks: 7,
  pagespeed: 8,
  audit: 9,
  affected: 10,
  "by-url": 11,
  "by-title": 12,
  frozen: 13,
  words: 14,
  "word-pages": 15,
  "word-prefixes": 16,
  spill: 17,
  inputs: 18,
  sample: 19,
  cases: 20,
  "case-index": 21,
  families: 22,
  arrivals: 23,
  tracking: 24,
  "rank-columns": 25,
};

/** These two have three bits each. */
export const ELEMENT_CODES: Record<LinkElement, number> = { a: 0, area: 1, frame: 2, iframe: 3 };
export const POSITION_CODES: Record<Position, number> = { content: 0, navigation: 1, header: 2, footer: 3, sidebar: 4 };

/** The way back: an array with each name at its code. */
export function namesByCode<Name extends string>(codes: Record<Name, number>): Name[] {
  const names: Name[] = [];
  for (const name of Object.keys(codes) as Name[]) names[codes[name]] = name;
  return names;
}
