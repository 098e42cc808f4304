import type { UrlIndex } from "../model/urls";
import { withoutQuery } from "../web/url";
import type { Cause } from "./cause";
import type { Page } from "./page";

/** One path that is crawlable under many queries. */
export interface Facet {
  cause: Cause;
  path: string;
  /** Indexable pages, and URLs that the crawl left out. */
  pages: number;
  unvisited: number;
  parameters: Set<string>;
  headings: Set<string>;
}

const PAGING = /^(page|paged|pg|start|offset)$/i;
const FILTER =
  /^(filter|facet|sort|order|dir$|colou?r|size|brand|price|m(in|ax)_?price|material|rating|view$|limit$|per_?page|farbe|marke|prefn|refine)/i;

/** Finds faceted navigation. Candidates come from URLs alone; their pages then show whether they list the same things. */
export class Facets {
  private readonly byPath = new Map<string, Facet>();

  constructor(
    private readonly urls: UrlIndex,
    indexable: (id: number) => boolean,
    least: number,
  ) {
    const counts = new Map<string, [pages: number, unvisited: number]>();
    for (let id = 0; id < urls.size; id++) {
      const state = urls.state(id);
      const left = state === "trap" || state === "max-pages";
      const url = left || indexable(id) ? urls.url(id) : "";
      if (!url.includes("?")) continue;
      const path = withoutQuery(url);
      if (!counts.has(path) && counts.size < 20_000) counts.set(path, [0, 0]);
      const count = counts.get(path);
      if (count) count[left ? 1 : 0]++;
    }
    for (const [path, [pages, unvisited]] of counts) {
      if (pages < 2 || pages + unvisited < least || pages < unvisited / 1000) continue;
      const cause = {
        key: `facet ${path}`,
        title: `Keep the filter combinations of ${path} out of the index`,
        isFacet: true,
      };
      this.byPath.set(path, { cause, path, pages, unvisited, parameters: new Set(), headings: new Set() });
    }
  }

  get hasCandidates(): boolean {
    return this.byPath.size > 0;
  }

  /** The candidate that this URL is a query of. */
  of(id: number): Facet | undefined {
    if (this.byPath.size === 0 || id < 0) return undefined;
    const url = this.urls.url(id);
    return url.includes("?") ? this.byPath.get(withoutQuery(url)) : undefined;
  }

  see(page: Page): void {
    const facet = page.indexable && this.of(page.id);
    if (!facet) return;
    if (facet.headings.size < 1000) facet.headings.add(`${page.facts.title}\n${page.facts.h1}`);
    for (const name of new URL(page.url).searchParams.keys()) {
      if (facet.parameters.size < 20 && !PAGING.test(name)) facet.parameters.add(name);
    }
  }

  /** `?id=1` to `?id=400` are 400 pages. Facets have the names of filters, or several parameters and few titles. */
  isReal(facet: Facet): boolean {
    const fewTitles = facet.headings.size <= Math.min(facet.pages / 5, 999);
    return [...facet.parameters].some((name) => FILTER.test(name)) || (facet.parameters.size > 1 && fewTitles);
  }

  real(): Facet[] {
    return [...this.byPath.values()].filter((facet) => this.isReal(facet));
  }
}
