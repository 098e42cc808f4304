import { isListed } from "../analysis/listing";
import { pageAnchors, pageMarkdown } from "../analysis/repeated-blocks";
import { markdownToText } from "../export/markdown-to-text";
import type { Anchor } from "../model/chunks";
import { isPage } from "../model/urls";
import type { FinishedCrawl } from "../tables/crawl";
import { select, sortIds } from "../tables/ids";
import { cleaned, plainSpellings, tokenised } from "./spelling";

/** With the other columns, a page's row stays under 2 MB. */
const TEXT_BYTES = 1_400_000;
const OTHER_CHARACTERS = 50_000;
const ANCHOR_BYTES = 120_000;

export interface SearchDocument {
  url: string;
  /** False for a noindex page or a duplicate, which only a search with `all` finds. */
  isListed: boolean;
  language: string | null;
  /** The title to show in results. `title` is the form that is indexed. */
  shownTitle: string | null;
  title: string;
  headings: string;
  text: string;
  spellings: string;
  /** Where in `text` each of the page's anchors leads. */
  anchors: [offset: number, name: string][];
}

/** Every page, by falling PageRank. */
export function searchedIds({ urls, ranks }: FinishedCrawl): number[] {
  const ids = select(urls.size, (id) => isPage(urls.state(id)));
  return sortIds(ids, (id) => Math.round(ranks.pageRank[id]! * 1e8), true);
}

export function fitted(text: string): string {
  if (text.length * 3 <= TEXT_BYTES) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(TEXT_BYTES)).read);
}

const short = (text: string): string => text.slice(0, OTHER_CHARACTERS).toWellFormed();

/** The anchors that fit a row. The first that does not fit loses its name, so that later hits cite the page alone. */
function fittedAnchors(anchors: Anchor[]): Anchor[] {
  const distinct = anchors.filter(({ name }, at) => name !== anchors[at - 1]?.name);
  let left = ANCHOR_BYTES;
  const over = distinct.findIndex(({ name }) => {
    // A character takes up to three bytes, and the offset and the punctuation take 13.
    left -= 3 * name.length + 13;
    return left < 0;
  });
  return over < 0 ? distinct : [...distinct.slice(0, over), { ...distinct[over]!, name: "" }];
}

/** A page's plain text in parts: what comes before its first anchor, and then what follows each anchor. */
function partsOf(markdown: string, anchors: Anchor[]): string[] {
  const lines = markdown.split("\n");
  const starts = [0, ...anchors.map(({ line }) => line)];
  return starts.map((start, at) => {
    const text = cleaned(markdownToText(lines.slice(start, starts[at + 1]).join("\n")));
    return text && at < anchors.length ? `${text}\n\n` : text;
  });
}

/**
 * Yields the pages in the form that is indexed. Each is prepared on demand, so the caller can stop after any of them.
 */
export async function* searchDocuments(crawl: FinishedCrawl, ids: number[]): AsyncGenerator<SearchDocument> {
  for await (const batch of crawl.pages(["facts", "content", "blockKeys"], ids)) {
    for (const page of batch) {
      const title = cleaned(page.facts.title ?? page.facts.h1 ?? "");
      const anchors = fittedAnchors(pageAnchors(page, crawl.repeated));
      const parts = partsOf(pageMarkdown(page, crawl.repeated), anchors);
      const indexed = parts.map(tokenised);
      let offset = 0;
      const headings = page.content.blocks.filter((block) => /^#{1,6} /.test(block)).join("\n");
      yield {
        url: page.url,
        isListed: isListed(page.id, crawl.ranks, crawl.shape),
        language: page.facts.lang,
        shownTitle: page.facts.title,
        title: short(tokenised(title)),
        headings: short(tokenised(cleaned(markdownToText(headings)))),
        text: fitted(indexed.join("")),
        anchors: anchors.map(({ name }, at) => {
          offset += indexed[at]!.length;
          return [offset, name];
        }),
        spellings: short(plainSpellings(`${title} ${parts.join("")}`)),
      };
    }
  }
}
