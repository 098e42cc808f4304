import { NO_URL } from "../model/urls";
import type { Cause } from "./cause";
import type { Site } from "./site";

/**
 * The cause for occurrences that point at one faulty URL. Links, sitemap entries and canonicals to it share one fix.
 */
export function targetCause(site: Site, id: number): Cause {
  const { urls } = site;
  const url = urls.url(id);
  const end = urls.final(id);
  let title = `Repair ${url}, or remove what points to it`;
  if (site.redirects(id) && end !== NO_URL && !site.failure(end))
    title = `Point straight at ${urls.url(end)} instead of ${url}`;
  else if (!site.redirects(id) && !site.failure(id)) title = `Make ${url} indexable, or stop pointing to it`;
  return { key: `url ${id}`, title };
}

/** Returns the cause of the page's facet if it belongs to one, and otherwise `cause`. */
export function facetOr(site: Site, id: number, cause: Cause): Cause {
  const facet = site.facets.of(id);
  return facet && site.facets.isReal(facet) ? facet.cause : cause;
}

export const EARLY_HEAD: Cause = { key: "head", title: "Move the element that ends the head early into the body" };

export const nofollowCause = (site: Site, id: number): Cause => ({
  key: `nofollow ${id}`,
  title: `Remove nofollow from the links to ${site.urls.url(id)}`,
});
