import type { Attributes } from "./attributes";

/**
 * Watches the one pass over a page. Names are lower case and character references are decoded. Every `open` gets its
 * `close`, void and implied ones too. `script`, `style`, `svg` and `noscript` appear in place with their attributes, but
 * without their content. One run of text may come in several calls.
 */
export interface Observer {
  open(name: string, attributes: Attributes): void;
  text(text: string, isBlank: boolean): void;
  close(name: string): void;
  /** Every script, in document order, with its inline text. */
  script?(attributes: Attributes, text: string): void;
}

/** Where the pass stands. It is brought up to date before observers are called. */
export interface PassState {
  /** Open elements, counting the one that is being opened or closed. */
  depth: number;
  /** The head is over for a browser and for Google: `body`, text or an element that is not metadata has come. */
  headEnded: boolean;
  /** What ended the head: an element's name or `#text`. */
  headEndedBy: string | null;
  /** What relative URLs are resolved against. */
  base: string;
}

export interface PassContext {
  url: string;
  /** The whole decoded page, unfiltered. */
  html: string;
  state: PassState;
  /** An absolute http(s) URL without its fragment, or null. Cached, so far cheaper than `new URL`. */
  resolve(reference: string): string | null;
}
