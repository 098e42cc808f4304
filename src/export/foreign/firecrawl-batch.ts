import { NO_URL, type UrlIndex } from "../../model/urls";

/**
 * The URLs of a Firecrawl batch, by their positions in its list. It is kept between polls, so it holds each URL as its
 * id, and the text only where the URL table cannot give that back.
 */
export class BatchList {
  readonly length: number;
  private readonly ids: Int32Array;
  private readonly texts = new Map<number, string>();

  constructor(listed: string[], urls: UrlIndex) {
    this.length = listed.length;
    this.ids = new Int32Array(listed.length);
    for (const [position, url] of listed.entries()) {
      const id = urls.find(url);
      this.ids[position] = id;
      if (id === NO_URL || urls.url(id) !== url) this.texts.set(position, url);
    }
  }

  url(position: number, urls: UrlIndex): string {
    return this.texts.get(position) ?? urls.url(this.ids[position]!);
  }

  /** The id at which a URL's redirects end. In a loop, that is its own. */
  end(position: number, urls: UrlIndex): number {
    const id = this.ids[position]!;
    const end = id === NO_URL ? NO_URL : urls.final(id);
    return end === NO_URL ? id : end;
  }
}
