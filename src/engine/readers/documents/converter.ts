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
  pageCount?: number;
  /** For a PDF, whose HTML has an `hr` between pages: the number of the page that each part is. */
  pages?: number[];
  /** A sentence for each limit that cut the document. */
  cut: string[];
}

export const CUT_NOTE = "The document is too long, so only its start was read.";

/** Resolves to null if the bytes turn out not to be of its kind. */
export type Converter = (download: Download) => Promise<Converted | null>;
