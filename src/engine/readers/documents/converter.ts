import type { Download } from "../reader";

/** A document as HTML, with what it says about itself. */
export interface Converted {
  html: string;
  title?: string;
  description?: string;
  language?: string;
  author?: string;
  /** An ISO time. */
  modified?: string | null;
  /** A sentence for each limit that cut the document. */
  cut: string[];
}

/** Resolves to null if the bytes turn out not to be of its kind. */
export type Converter = (download: Download) => Promise<Converted | null>;
