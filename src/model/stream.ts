/** The formats that can be read while a crawl runs. */
export const STREAM_FORMATS = ["jsonl"] as const;
export type StreamFormat = (typeof STREAM_FORMATS)[number];

export interface StreamQuery {
  format: StreamFormat;
  /** From an earlier answer. Without it, the stream starts at the first page. */
  cursor?: string;
  /** How long to wait for a page, in milliseconds. */
  wait: number;
}
