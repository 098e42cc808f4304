import { Problem } from "../model/problem";
import { type StandalonePage, standalonePage } from "../tables/standalone-page";
import { originOf, resolveUrl, typedUrl } from "../web/url";

export interface PageOptions {
  url: string | URL;
  /** For bytes: the Content-Type header, whose charset says how to decode them. */
  contentType?: string;
  wholePage?: boolean;
}

/** Reads one page's HTML in this process. It makes no request and starts no runtime. */
export async function read(html: string | Uint8Array, options: PageOptions): Promise<StandalonePage> {
  const { url: typed, contentType = null, wholePage, ...others } = options ?? {};
  if (typeof html !== "string" && !(html instanceof Uint8Array))
    throw new Problem("invalid", "read takes a page's HTML, as a string or as bytes.");
  if (!typed) throw new Problem("invalid", 'read needs the option "url", to resolve the page\'s links.');
  // CSS selectors are run by HTMLRewriter, which only the runtime has.
  const [unknown] = Object.keys(others);
  if (unknown) throw new Problem("invalid", `read has no option "${unknown}"; use crawl for selectors.`);

  const [{ readDecoded, readPage }, { resolveFacts }] = await Promise.all([
    import("../page/read"),
    import("../page/facts"),
  ]);
  const url = resolveUrl(typedUrl(String(typed)).href)!;
  const reading = { mainOnly: !wholePage, audited: false };
  const page = await (typeof html === "string"
    ? readDecoded(url, html, reading, contentType)
    : readPage({ url, contentType, body: html }, reading));
  const parts = { ...page, url, response: { status: 200 }, facts: resolveFacts(url, page.document, {}) };
  const state = page.document.shell ? "needs-javascript" : "page";
  return standalonePage({ ...parts, state }, (link) => originOf(link.url) === originOf(url));
}
