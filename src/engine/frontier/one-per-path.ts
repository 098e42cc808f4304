import { hash53 } from "../../model/hash";
import { isUnvisited, type UrlState } from "../../model/urls";
import type { UrlTable } from "../../store/url-table";
import { withoutQuery } from "../../web/url";
import type { SkipReason } from "./scope";

/** A URL that was skipped does not stand for its path, so another URL with that path may still be fetched. */
const standsForPath = (state: UrlState): boolean => state === "queued" || state === "max-pages" || !isUnvisited(state);

/** For `ignoreQuery`: lets only the first URL of each path into the crawl. */
export class OnePerPath {
  /** By the hash of a path, the id of its URL. It is not stored, since the URL table gives it again. */
  private readonly firstIds = new Map<number, number>();

  constructor(private readonly urls: UrlTable) {
    for (let id = 0; id < urls.size; id++) if (standsForPath(urls.state(id))) this.claim(id, urls.requestUrl(id));
  }

  /** Makes a URL the one for its path. If the path has one already, returns the reason for skipping this one. */
  claim(id: number, url: string): SkipReason | null {
    const path = hash53(withoutQuery(url));
    const first = this.firstIds.get(path) ?? id;
    if (first !== id && standsForPath(this.urls.state(first)))
      return { state: "excluded", note: "Another URL has the same path, and `ignoreQuery` is set." };
    this.firstIds.set(path, id);
    return null;
  }
}
