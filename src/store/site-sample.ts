import type { Chunks } from "./chunks";

/** Each page's compression reads the whole sample, so a longer one would slow the crawl. */
const KEPT = { start: 12_000, end: 4000 };

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/**
 * The sections of the first page that a crawl stored (see page-sections.ts). Every page's sections are compressed
 * against them, so the menu, scripts and footer that a site repeats cost a few bytes a page.
 */
export class SiteSample {
  /** Undefined until the sample has been loaded or taken. */
  bytes: Uint8Array | undefined;

  constructor(private readonly chunks: Chunks) {}

  async load(): Promise<void> {
    if (this.bytes) return;
    const json = await this.chunks.get("sample", 0);
    if (json !== null) this.bytes = encode(JSON.parse(json));
  }

  /** Makes a page's sections the sample. The statement must be in the same batch as that page. */
  take(sections: string): D1PreparedStatement {
    const text = sections.slice(0, KEPT.start) + sections.slice(KEPT.start).slice(-KEPT.end);
    this.bytes = encode(text);
    return this.chunks.put("sample", 0, JSON.stringify(text));
  }
}
