import { readable } from "../../export/escape";

export const size = (bytes: number): string =>
  bytes < 1000 ? `${bytes} B` : bytes < 999_500 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** In the browser's zone. A site's own date may be no date, and then stays as it was written. */
export function moment(time: string, withClock = true): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: withClock ? "short" : undefined });
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** `3 hours ago`, `in 2 days`. */
export function relative(time: string): string {
  const ms = Date.parse(time) - Date.now();
  if (Math.abs(ms) > 14 * UNITS[0][1]) return moment(time, false);
  const unit = UNITS.find(([, length]) => Math.abs(ms) >= length);
  if (!unit) return ms > 5000 ? "within a minute" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(ms / unit[1]), unit[0]);
}

export const inWords = (phrases: string[]): string => new Intl.ListFormat("en-GB").format(phrases);

export const signed = (change: number): string => `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;

/** A site as people name it: without the scheme and a bare slash. */
export const siteName = (url: string): string => readable(url.replace(/^https?:\/\//, "").replace(/\/$/, ""));

const originOf = (site: string): string => /^https?:\/\/[^/]+/.exec(site)?.[0] ?? site;

/** A sentence in which the site's own URLs are paths. The home page keeps its name. */
export const withPaths = (sentence: string, site: string): string =>
  sentence.replace(/https?:\/\/\S+/g, (url) => (/^\/[,.]?$/.test(shortUrl(url, site)) ? url : shortUrl(url, site)));

/** The path of a URL on the given site, and any other URL whole. */
export function shortUrl(url: string, site: string): string {
  const origin = originOf(site);
  return readable(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
}
