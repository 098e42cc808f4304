import type { PageRead, ReadOptions } from "../../model/page";

export interface Download {
  url: string;
  /** The whole Content-Type header, with any charset. */
  contentType: string | null;
  body: Uint8Array;
  /** A slow reader awaits this every 20 ms of work or so. Otherwise the responses that wait meanwhile would look slow. */
  step(): Promise<void>;
}

/** The file cannot be read for a reason of its own, which the message gives to the user as a sentence. */
export class UnreadableFile extends Error {}

export interface ReadResult {
  page: PageRead;
  /** The decoded markup, from a reader of HTML. Words are counted in it, and bot walls are recognised by it. */
  html?: string;
}

/** Turns one kind of file into a page. It touches neither the network nor the store, and if it throws, only that URL fails. */
export interface Reader {
  /** `mediaType` is in lower case and has no parameters, as in `text/html`. It is empty if the server sent none. */
  accepts(mediaType: string): boolean;
  /** For a packed format, which cannot be read in part: the largest file, and the memory that reading takes beside it. */
  whole?: { mostBytes: number; workBytes: number };
  /** Resolves to null if the bytes turn out not to be of this kind. The URL is then listed as a file. */
  read(download: Download, options: ReadOptions): Promise<ReadResult | null>;
}
