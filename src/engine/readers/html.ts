import { decodePage, pageEncoding } from "../../page/decode";
import { readDecoded } from "../../page/read";
import { isHtml } from "../../page/wall";
import { mayBeHtml } from "../../web/media-type";
import type { Reader } from "./reader";

export const htmlReader: Reader = {
  accepts: mayBeHtml,

  async read({ url, contentType, body }, options) {
    if (!isHtml(contentType, body)) return null;
    const encoding = await pageEncoding({ contentType, body });
    const html = await decodePage({ contentType, body }, encoding);
    return { page: await readDecoded(url, html, { ...options, encoding }, contentType), html };
  },
};
