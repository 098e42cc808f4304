/** The size of a chunk, in tokens. */
export const CHUNK_TOKENS = { usual: 512, least: 32 };

/** How the text for a language model is written. */
export interface TextOptions {
  /** The most tokens in a chunk, or in the whole of llms-full. */
  tokens?: number;
  /** False writes each link as its text alone. */
  linkTargets?: boolean;
}

/** A fragment that leads to a line of a page's content. Lines are counted from 0. */
export interface Anchor {
  line: number;
  /** As in the page's `id`, without percent-encoding. A page of a PDF is `page=N`. */
  name: string;
}
