import type { PageRead, ReadOptions } from "../../../model/page";
import { readDecoded } from "../../../page/read";
import { line } from "../../../page/text";
import { MARKDOWN, PDF, TEXT, WORD } from "../../../web/document-types";
import type { Download, Reader } from "../reader";
import type { Converted, Converter } from "./converter";

/** Turns the rules between a PDF's pages into anchors, on each page's first block and on its headings. */
function citePages(page: PageRead, numbers: number[]): void {
  const anchors: Record<number, string> = {};
  const [blocks, blockKeys]: [string[], number[]] = [[], []];
  let part = 0;
  for (const [at, block] of page.content.blocks.entries()) {
    if (block === "---") {
      part++;
      continue;
    }
    if ((page.content.blocks[at - 1] ?? "---") === "---" || /^#+ /.test(block))
      anchors[blocks.length] = `page=${numbers[part]}`;
    blocks.push(block);
    blockKeys.push(page.blockKeys[at]!);
  }
  Object.assign(page, { blockKeys, content: { ...page.content, blocks, anchors } });
}

/** The reader of HTML does the rest, so a document's markdown, links and counts follow the same rules as a page's. */
async function pageOf(
  { url }: Download,
  converted: Converted,
  method: string,
  options: ReadOptions,
): Promise<PageRead> {
  const { html, title, description, language, author, modified, pageCount, pages, cut } = converted;
  const page = await readDecoded(url, html, { mainOnly: false, audited: false, storeHtml: options.storeHtml });
  const { document, content, data } = page;
  document.title = line(title) ?? document.h1;
  document.description = line(description);
  document.lang = data.metadata.language = line(language, 35);
  document.modified = data.metadata.modified = modified ?? null;
  data.metadata.author = line(author);
  // Markup inside a document neither redirects nor needs a browser.
  Object.assign(document, { refresh: null, shell: false, mayNeedScripts: undefined });
  document.cut.push(...cut);
  document.pageCount = pageCount;
  content.method = method;
  // The ids in the HTML are not in the file, so no browser would find them.
  content.anchors = undefined;
  if (pages) citePages(page, pages);
  return page;
}

/** `load` imports the converter, so that a crawl without such a document never runs its code. */
function documentReader(mediaType: string, method: string, load: () => Promise<{ convert: Converter }>): Reader {
  return {
    accepts: (type) => type === mediaType,
    async read(download, options) {
      const converted = await (await load()).convert(download);
      await download.step();
      return converted && { page: await pageOf(download, converted, method, options), html: converted.html };
    },
  };
}

/** More than the pool for large bodies holds, so an isolate reads one PDF or Word file at a time. */
const PACKED = { mostBytes: 20 * 1024 * 1024, workBytes: 20_000_000 };

export const DOCUMENT_READERS: Reader[] = [
  { ...documentReader(PDF, "pdf", () => import("./pdf")), whole: PACKED },
  { ...documentReader(WORD, "word", () => import("./word")), whole: PACKED },
  documentReader(MARKDOWN, "markdown", () => import("./markdown")),
  documentReader(TEXT, "text", () => import("./text")),
];
