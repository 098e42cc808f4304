import type { DocumentFacts, PageFacts, PageRead, PageResponse } from "../model/page";
import type { UrlDetail, UrlState } from "../model/urls";
import { resolveFacts } from "../page/facts";
import { botWall, mayBeWall } from "../page/wall";
import type { PageWrite } from "../store/page-writes";
import { cleanUrl } from "../web/url";

/** How often a URL is queued again after a passing fault, at most. */
export const RETRIES = 2;
/** A bot wall shows itself within this much of its body. */
export const WALL_BYTES = 16 * 1024;

/** A URL that gave no page: a file, an error, a failure, or a reason why it was not requested. */
export interface NoPage {
  kind: "no-page";
  state: UrlState;
  status: number;
  detail?: UrlDetail;
  /** Another try may go better. */
  isTransient?: boolean;
}

/** What the crawl needs of a page's content, whether it was read just now or comes from an earlier crawl. */
export type PageContent = Pick<PageRead, "links" | "resources" | "blockKeys"> & { document: DocumentFacts };

/** Comes with the result for a page that was rendered to find out whether its template needs that. */
export interface Trial {
  template: number;
  hasAdded: boolean;
  /** The result without scripts. */
  raw: FetchedPage;
}

export interface FetchedPage extends Omit<PageContent, "document">, Pick<PageWrite, "previous"> {
  kind: "page";
  state: "page" | "needs-javascript" | "checked";
  response: PageResponse;
  facts: PageFacts;
  /** Null where the stored page of an earlier crawl is reused. */
  read: PageRead | null;
  /** The markdown, by which traps are judged. Null after a 304, which does not load it. */
  blocks: string[] | null;
  trial?: Trial;
}

export interface Redirect {
  kind: "redirect";
  status: number;
  to: string;
  isRefresh: boolean;
  /** A URL that redirected before may answer differently once this cookie is sent. */
  setsCookie: boolean;
  trial?: Trial;
}

/** The URL is another spelling of the page with the id `of`. */
export interface Alias {
  kind: "alias";
  of: number;
  status: number;
}

/** What came of visiting a URL. `needs-download` is a page that was only checked, and has yet to be fetched in full. */
export type FetchResult = NoPage | FetchedPage | Redirect | Alias | { kind: "needs-download" };

export const noPage = (state: UrlState, status: number, detail?: UrlDetail, isTransient?: boolean): NoPage => ({
  kind: "no-page",
  state,
  status,
  detail,
  isTransient,
});

interface ResponseHead {
  status: number;
  headers: Record<string, string>;
}

/** The result for a response that is a bot wall, or null. Give `text` if the body has been decoded already. */
export function wallResult(
  { status, headers }: ResponseHead,
  body: Uint8Array = new Uint8Array(),
  text?: string,
): NoPage | null {
  if (!mayBeWall(status, headers, body.length)) return null;
  const start = text ?? new TextDecoder().decode(body.subarray(0, WALL_BYTES));
  const wall = botWall(status, headers, start.slice(0, WALL_BYTES));
  return wall ? noPage("challenged", status, { note: wall }) : null;
}

export function fileResult({ status, headers, length }: ResponseHead & { length: number | null }): NoPage {
  return noPage("file", status, {
    contentType: headers["content-type"]?.slice(0, 100),
    bytes: length ?? undefined,
    cacheControl: (headers["cache-control"] ?? (headers.expires && `expires=${headers.expires}`))?.slice(0, 100),
  });
}

/** The result for a page. A page that refreshes to another URL at once is a redirect. */
export function pageResult(
  url: string,
  response: PageResponse,
  { document, links, resources, blockKeys }: PageContent,
  origin: Pick<FetchedPage, "read" | "blocks" | "previous">,
): FetchedPage | Redirect {
  const facts = resolveFacts(cleanUrl(url), document, response.headers);
  if (facts.refresh?.seconds === 0 && cleanUrl(facts.refresh.url) !== cleanUrl(url)) {
    return { kind: "redirect", status: response.status, to: facts.refresh.url, isRefresh: true, setsCookie: false };
  }
  const state = document.shell ? "needs-javascript" : "page";
  return { kind: "page", state, response, facts, links, resources, blockKeys, ...origin };
}
