import { below, KEYS_PER_CRAWL, MOST_CRAWLS } from "./ceilings";

// D1 returns a blob as an array of numbers, so numbers are stored as base64 text.

export const pack = (view: ArrayBufferView): string =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength).toBase64();

export const unpack = (text: string): ArrayBuffer => Uint8Array.fromBase64(text).buffer;

/** The row key of a position within a crawl. */
export const keyOf = (crawl: number, position: number): number =>
  below(MOST_CRAWLS, crawl, "crawl number") * KEYS_PER_CRAWL + below(KEYS_PER_CRAWL, position, "row number");
