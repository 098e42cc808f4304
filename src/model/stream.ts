import type { TextOptions } from "./chunks";

/** The formats that can be read while a crawl runs. */
export const STREAM_FORMATS = ["jsonl", "chunks"] as const;
export type StreamFormat = (typeof STREAM_FORMATS)[number];

/** What a stream is to hold. */
export interface StreamRequest extends TextOptions {
  format: StreamFormat;
}

export interface StreamQuery extends StreamRequest {
  /** From an earlier answer. Without it, the stream starts at the first page. */
  cursor?: string;
  /** How long to wait for a page, in milliseconds. */
  wait: number;
}
