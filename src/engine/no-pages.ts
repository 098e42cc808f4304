import { Problem } from "../model/problem";
import type { UrlIndex } from "../model/urls";
import { wallAdvice } from "./advice";
import type { Platform } from "./services";
import { looksLikeSitemap } from "./sources/sitemap-files";
import { keptOut, unreachable } from "./sources/start-url";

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
      return new Problem("unreachable", `${urls.url(0)} redirects in a loop, or more than ${maxRedirects} times.`);
    case "file": {
      const advice = looksLikeSitemap(url) ? "; for a sitemap, set `mode` to sitemap" : "";
      return new Problem("no-pages", `${url} is not an HTML page but ${contentType ?? "a file"}${advice}.`);
    }
    case "error": {
      const advice = status === 401 ? "; give its password with `auth`" : "";
      return new Problem("unreachable", `${url} answered HTTP ${status}${advice}.`);
    }
    default:
      return new Problem("no-pages", `No page was fetched: ${url} was left out (${note ?? state}).`);
  }
}
