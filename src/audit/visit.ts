import type { Resource } from "../model/page";
import type { Mark } from "../model/signals";
import { NO_URL } from "../model/urls";
import { FETCHED_URLS, INDEXABLE_PAGES, JUDGED_PAGES, PAGES, SEEN_PAGES } from "./needs";
import type { Page } from "./page";
import type { Case, Check, Run } from "./rule";

/** A finding, or anything falsy for none. */
export type Verdict = string | Case | false | 0 | null | undefined;

/** A check that folds over pages, and is not measured where there are none. */
export const overPages = (check: Check): Check => Object.assign(check, { needs: [PAGES], lacks: SEEN_PAGES });
export const overIndexable = (check: Check): Check =>
  Object.assign(check, { needs: [INDEXABLE_PAGES], lacks: JUDGED_PAGES });

/** Judges every page, indexable or not. */
export function eachPage(judge: (page: Page, run: Run) => Verdict): Check {
  return overPages((run) => ({
    page(page) {
      const found = judge(page, run);
      if (found) run.report(page.id, found);
    },
  }));
}

export function eachIndexable(judge: (page: Page, run: Run) => Verdict): Check {
  return overIndexable(eachPage((page, run) => page.indexable && judge(page, run)));
}

/** A mark's first case, and how many more the page has. */
export function markOf(page: Page, mark: Mark): string | undefined {
  const seen = page.signals.marks[mark];
  return seen && (seen[0] > 1 ? `${seen[1]} (and ${seen[0] - 1} more)` : seen[1]);
}

/** Reports the indexable pages on which the reader saw this. */
export const marked = (mark: Mark): Check => eachIndexable((page) => markOf(page, mark));
export const markedAnywhere = (mark: Mark): Check => eachPage((page) => markOf(page, mark));

/** Judges each link to an error, a redirect or a blocked URL. */
export function eachOddLink(judge: (target: number, run: Run, page: Page) => Case | false): Check {
  return overPages((run) => ({
    page(page) {
      for (const target of page.oddLinks) {
        const found = judge(target, run, page);
        if (found) run.report(page.id, { ...found, link: target });
      }
    },
  }));
}

/** Judges each file that a page loads, as far as the crawl checked it. */
export function eachResource(judge: (id: number, kind: Resource["kind"], run: Run) => Case | false): Check {
  return overPages((run) => ({
    page(page) {
      for (const { id, kind, url } of page.resources) {
        const found = id !== NO_URL && judge(id, kind, run);
        if (found) run.report(page.id, { ...found, target: url });
      }
    },
  }));
}

/** Judges every known URL, once all pages have been seen. */
export function eachUrl(judge: (id: number, run: Run) => Verdict): Check {
  const check: Check = (run) => ({
    end() {
      for (let id = 0, size = run.site.urls.size; id < size; id++) {
        const found = judge(id, run);
        if (found) run.report(id, found);
      }
    },
  });
  return Object.assign(check, { lacks: FETCHED_URLS });
}

/** Judges the site as a whole. A finding without a URL of its own is put on the start page. */
export function wholeSite(judge: (run: Run) => Verdict | Verdict[]): Check {
  return (run) => ({
    end() {
      for (const found of [judge(run)].flat()) {
        if (!found) continue;
        const detail = typeof found === "string" ? { value: found } : found;
        run.report(detail.url ? NO_URL : run.site.crawl.startId, { sitewide: true, url: run.site.startUrl, ...detail });
      }
    },
  });
}

export const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000)} KB`;
