import { Problem } from "../model/problem";
import type { UrlIndex } from "../model/urls";
import { wallAdvice } from "./advice";
import type { Platform } from "./services";
import { looksLikeSitemap } from "./sources/sitemap-files";
import { keptOut, unreachable } from "./sources/start-url";

/** What an error status at the start most likely means, and what to do about it. */
function meaningOf(status: number, isLocal: boolean): string {
  if (status === 401)
    return "It asks for a login. Give the name and password with `auth`, or a session with `cookies`.";
  if (status === 403)
    return `It refuses this crawler. If the page needs a login, give a session with \`cookies\`; ${wallAdvice(isLocal)}`;
  if (status === 404 || status === 410)
    return "There is no page at this address. Check its spelling, or start at the site's home page.";
  if (status === 429) return "It gets too many requests. Try later, or with a longer `delayMs`.";
  return status >= 500
    ? "The site's server has a fault. Check that the page opens in a browser, and try again later."
    : "Check that this address opens in a browser. If it does, the site may want another `userAgent`.";
}

export const failedStart = (url: string, status: number, isLocal: boolean): Problem =>
  new Problem("unreachable", `${url} answered HTTP ${status}. ${meaningOf(status, isLocal)}`);

export const endlessRedirects = (url: string, maxRedirects: number): Problem =>
  new Problem(
    "unreachable",
    `${url} redirects in a loop, or more than ${maxRedirects} times. If it opens in a browser, it may need a login or ` +
      "a consent: give the browser's session with `cookies`.",
  );

/** Explains a crawl that got no page by what became of one URL, usually its start. */
export function whyNoPage(
  urls: UrlIndex,
  id: number,
  maxRedirects: number,
  { hint, isLocal }: Pick<Platform, "hint" | "isLocal">,
): Problem {
  const [url, state, status, { cause, note, contentType }] = [
    urls.url(id),
    urls.state(id),
    urls.status(id),
    urls.detail(id),
  ];
  if (cause === "unreadable" && note) return new Problem("no-pages", `${url} could not be read. ${note}`);
  if (cause) return unreachable(url, cause, hint);
  switch (state) {
    case "robots":
    case "host-down":
      return keptOut(url, state, note);
    case "challenged":
      return new Problem("unreachable", `${url} answered with a bot challenge (${note}); ${wallAdvice(isLocal)}`);
    case "throttled":
      return new Problem(
        "unreachable",
        `${url} kept answering ${status} (too many requests); try later, or with a longer \`delayMs\`.`,
      );
    case "redirect":
    case "max-redirects":
      return endlessRedirects(urls.url(0), maxRedirects);
    case "file": {
      const advice = looksLikeSitemap(url) ? "; for a sitemap, set `mode` to sitemap" : "";
      return new Problem("no-pages", `${url} is not an HTML page but ${contentType ?? "a file"}${advice}.`);
    }
    case "error":
      return failedStart(url, status, isLocal);
    default:
      return new Problem("no-pages", `No page was fetched: ${url} was left out (${note ?? state}).`);
  }
}
