import { originOf } from "../url";

const SHORTEST_LOCATION = 12;
export const LONGEST_LOCATION = 2048;

/** A URL as a sitemap writes it. That escapes the characters that browsers accept in a URL but RFC 3986 does not. */
export function sitemapLocation(url: string): string {
  const origin = originOf(url);
  const rest = url
    .slice(origin.length)
    .toWellFormed()
    .replace(/[^\w.~!$&'()*+,;=:@/?%-]|%(?![\da-fA-F]{2})/gu, encodeURIComponent);
  // The sitemap schema refuses `http://pi/` as too short. With its default port the same URL is long enough.
  const port = url.length >= SHORTEST_LOCATION || /:\d+$/.test(origin) ? "" : origin[4] === "s" ? ":443" : ":80";
  return origin + port + rest;
}
