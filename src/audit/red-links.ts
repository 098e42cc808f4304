import { FLAG } from "../model/ranks";
import { IdSet } from "./id-set";
import type { RuleContext, Visitor } from "./rule";

/** MediaWiki links a page that does not exist to its edit form. Titles with a namespace are talk and user pages. */
const RED_LINK = /[?&]title=((?:(?!%3A)[^&:])+)&action=edit&redlink=1/;

/** Reports links to a wiki's unwritten pages. Their URL says so, and most of them were never fetched. */
export function redLinks({ site, report }: RuleContext): Visitor {
  const { urls } = site;
  const unwritten = new IdSet(urls.size);
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    const mayBeForm = state === "sampled-out" || state === "robots" || site.has(id, FLAG.noindex);
    if (mayBeForm && RED_LINK.test(urls.url(id))) unwritten.add(id);
  }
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
