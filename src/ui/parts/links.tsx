import type { ComponentChildren, JSX } from "preact";
import type { CrawlStatus } from "../../model/api";
import { type Query, withQuery } from "../core/api";
import type { List } from "../core/lists";
import { shortUrl } from "../core/wording";
import { Icon } from "./icon";

export const crawlHref = (id: string, view = "", query: Query = {}): string =>
  withQuery(`/crawls/${id}${view && `/${view}`}`, query);

export const listHref = (id: string, list: List): string => crawlHref(id, "tables", { ...list });

export const siteOf = (crawl: CrawlStatus): string => crawl.summary?.startUrl ?? crawl.url;

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

/** The only place where a crawled URL becomes a link's target. */
export function OutLink({ url, children }: { url: string; children: ComponentChildren }): JSX.Element {
  if (!isWebUrl(url)) return <span>{children}</span>;
  return (
    <a class="out" href={url} target="_blank" rel="noreferrer">
      {children}
      <Icon name="external" />
    </a>
  );
}

/** A crawled URL, leading to what the crawl knows of it. */
export function UrlLink({ crawl, url }: { crawl: CrawlStatus; url: string }): JSX.Element {
  if (!isWebUrl(url)) return <span class="url">{url}</span>;
  return (
    <a class="url" href={crawlHref(crawl.id, "page", { url })} title={url}>
      {shortUrl(url, siteOf(crawl))}
    </a>
  );
}
