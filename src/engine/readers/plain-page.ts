import { hash32 } from "../../model/hash";
import type { DocumentFacts, Link, PageRead } from "../../model/page";
import { NO_SIGNALS } from "../../model/signals";
import { countWords } from "../../model/words";
import { fitParts } from "../../page/fit";
import { line } from "../../page/text";

/** A page with these facts and nothing else: no text, links or signals for the audit. */
export const barePage = (document: DocumentFacts): PageRead => ({
  document,
  links: [],
  resources: [],
  data: {
    metadata: {
      canonical: document.canonical,
      language: document.lang,
      author: null,
      published: null,
      modified: document.modified,
      openGraph: {},
      twitter: {},
    },
    schema: { jsonLd: [], microdata: [] },
  },
  content: { method: "none", blocks: [] },
  blockKeys: [],
  signals: NO_SIGNALS,
});

export interface PlainContent {
  /** What read it. Exports show this as `extractionMethod`. */
  method: string;
  title: string | null;
  /** Markdown, a top-level block an entry. Escape text that must stay text. */
  blocks: string[];
  links?: Link[];
}

/** A page made from a file that is not HTML, and cut to fit the store's limits. */
export function plainPage({ method, title, blocks, links = [] }: PlainContent): PageRead {
  const page = barePage({
    title: line(title ?? ""),
    description: null,
    lang: null,
    h1: null,
    counts: { h1: 0, h2: 0, h3: 0, images: 0 },
    wordCount: blocks.reduce((sum, block) => sum + countWords(block, 3), 0),
    textRatio: 0,
    textHash: null,
    robots: [],
    canonical: null,
    alternates: [],
    refresh: null,
    modified: null,
    shell: false,
    cut: [],
  });
  return fitParts({ ...page, links, content: { method, blocks }, blockKeys: blocks.map((block) => hash32(block)) });
}
