import type { PageType } from "../model/audit";
import type { Resource } from "../model/page";
import type { StoredPage } from "../model/stored";

/** A page that was fetched and is not an empty JavaScript shell. */
export interface Page extends StoredPage<"response" | "facts" | "signals" | "edges"> {
  /** In lower case and without parameters. It is `text/html` for every page that was read as HTML. */
  mediaType: string;
  type: PageType;
  indexable: boolean;
  /** The ids of its link targets that are not working pages or files, such as errors, redirects and blocked URLs. */
  problemLinks: Set<number>;
  /** Empty unless resources were checked or robots.txt might block some. */
  resources: (Resource & { id: number })[];
}
