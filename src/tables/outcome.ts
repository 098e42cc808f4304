// What became of a URL. Links, images and lists of URLs share these columns.
import * as z from "zod";
import { pageTypeOf } from "../analysis/page-types";
import { flag, number, text } from "../model/schemas/basics";
import { type FailureCause, isUnvisited, NO_URL, URL_STATES, type UrlIndex } from "../model/urls";
import type { FinishedCrawl } from "./crawl";
import { type Column, urlColumn } from "./table";

/** The causes that a visitor would meet too. The others are limits of the crawler. */
const NO_ANSWER: (FailureCause | undefined)[] = ["dns", "connection", "tls", "timeout", "protocol"];

const statusOf = (urls: UrlIndex, id: number): number | null =>
  id === NO_URL || isUnvisited(urls.state(id)) ? null : urls.status(id) || null;

/**
 * As in the audit, a page that asks for a password works, and one that says "not found" does not. Another site's 403 or
 * 999 mostly refuses only crawlers, so there only 404, 410 and 5xx count.
 */
function isBroken(id: number, { urls, ranks }: FinishedCrawl): boolean {
  const end = urls.final(id);
  if (end === NO_URL) return true;
  const [state, status] = [urls.state(end), urls.status(end)];
  if (status === 401) return false;
  if (state === "page") return pageTypeOf(ranks, end) === "not-found";
  if (state === "failed") return NO_ANSWER.includes(urls.detail(end).cause);
  return (
    state === "error" && (urls.internal(end) || status === 404 || status === 410 || Math.floor(status / 100) === 5)
  );
}

export const outcomeColumns = {
  status: urlColumn(
    "Status",
    number.nullable().describe("Empty where there was no request or no answer"),
    (id, { urls }) => statusOf(urls, id),
  ),
  state: urlColumn("State", z.enum(URL_STATES), (id, { urls }) => urls.state(id)),
  broken: urlColumn(
    "Broken",
    flag.describe("After any redirects, it answers with an error or not at all, or the redirects loop"),
    isBroken,
  ),
  finalUrl: urlColumn(
    "Final URL",
    text.nullable().describe("Where its redirects end. Empty for a loop."),
    (id, { urls }) => (urls.final(id) === NO_URL ? null : urls.url(urls.final(id))),
    { isUrl: true },
  ),
  finalStatus: urlColumn("Final status", number.nullable(), (id, { urls }) => statusOf(urls, urls.final(id))),
};

/** A row that refers to a URL, as a link does. `to` is `NO_URL` where the crawl does not list that URL. */
export interface Reference {
  id: number;
  to: number;
}

/** Makes a URL's column into one of the rows that refer to it. */
export function ofTarget(column: Column<{ id: number }>, unlisted: unknown = null): Column<Reference> {
  const { byId, ...rest } = column;
  return { ...rest, value: ({ to }, crawl) => (to === NO_URL ? unlisted : byId!(to, crawl)) };
}
