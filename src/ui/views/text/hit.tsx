import type { ComponentChildren, JSX } from "preact";
import type { SearchHit } from "../../../model/search";
import { shortUrl } from "../../core/wording";
import { crawlHref, siteOf } from "../../parts/links";
import type { CrawlProps } from "../run/props";

interface Props extends CrawlProps {
  hit: Pick<SearchHit, "url" | "snippet"> & { title: string | null };
  /** Figures to show after the page's path. */
  children?: ComponentChildren;
}

/** A page with the piece of its text that matched. */
export function Hit({ crawl, hit: { url, title, snippet }, children }: Props): JSX.Element {
  const path = shortUrl(url, siteOf(crawl));
  return (
    <li>
      <a href={crawlHref(crawl.id, "page", { url })}>{title || path}</a>
      <small class="clip">
        {path} {children && ["· ", children]}
      </small>
      <p>{snippet.map(({ text, match }, at) => (match ? <mark key={at}>{text}</mark> : text))}</p>
    </li>
  );
}
