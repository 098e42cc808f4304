import type { PageRead, ReadOptions } from "../../../model/page";
import { readDecoded } from "../../../page/read";
import { line } from "../../../page/text";
import { MARKDOWN, TEXT } from "../../../web/document-types";
import type { Download, Reader } from "../reader";
import type { Converted, Converter } from "./converter";

/** The reader of HTML does the rest, so a document's markdown, links and counts follow the same rules as a page's. */
async function pageOf(
  { url }: Download,
  converted: Converted,
  method: string,
  options: ReadOptions,
): Promise<PageRead> {
  const { html, title, description, language, author, modified, cut } = converted;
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
  content.method = method;
  return page;
}

/** `load` imports the converter, so that a crawl without such a document never runs its code. */
function documentReader(mediaType: string, method: string, load: () => Promise<{ convert: Converter }>): Reader {
  return {
    accepts: (type) => type === mediaType,
    async read(download, options) {
      const converted = await (await load()).convert(download);
      return converted && { page: await pageOf(download, converted, method, options), html: converted.html };
    },
  };
}

export const DOCUMENT_READERS: Reader[] = [
  documentReader(MARKDOWN, "markdown", () => import("./markdown")),
  documentReader(TEXT, "text", () => import("./text")),
];
