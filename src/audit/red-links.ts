import { FLAG } from "../model/ranks";
import type { RuleContext, Visitor } from "./rule";
import type { Site } from "./site";

/** MediaWiki links a page that does not exist to its edit form. Titles with a namespace are talk and user pages. */
const RED_LINK = /[?&]title=((?:(?!%3A)[^&:])+)&action=edit&redlink=1/;

function unwrittenPages(site: Site): Set<number> {
  const { urls } = site;
  const byTitle = new Map<string, number>();
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    const mayBeForm = state === "sampled-out" || state === "robots" || site.has(id, FLAG.noindex);
    const title = mayBeForm && RED_LINK.exec(urls.url(id))?.[1];
    if (title) byTitle.set(title, id);
  }
  // A link stays red in the wiki's cache for a while after its page is written.
  for (let id = 0; id < urls.size && byTitle.size > 0; id++)
    if (site.isContent(id)) byTitle.delete(urls.url(id).split(/[/=]/).at(-1)!);
  return new Set(byTitle.values());
}

/** Reports links to a wiki's unwritten pages. Their URL says so, and most of them were never fetched. */
export function redLinks({ site, report }: RuleContext): Visitor {
  const { urls } = site;
  const unwritten = unwrittenPages(site);
  return {
    page({ id, links, indexable }) {
      if (!indexable || unwritten.size === 0) return;
      for (const { id: target, anchor } of links) {
        if (!unwritten.has(target)) continue;
        const url = urls.url(target);
        const value = `the wiki has no page "${new URL(url).searchParams.get("title")}"`;
        report(id, { value, target: url, anchor });
      }
    },
  };
}
