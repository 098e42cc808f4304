import type { DocumentFacts, PageRead } from "../../model/page";
import { NO_SIGNALS } from "../../model/signals";

/** A page of which only these facts are kept. It has no signals, so its crawl must not be audited. */
export const bareRead = (document: DocumentFacts): PageRead => ({
  document,
  links: [],
  resources: [],
  data: {
    metadata: {
      canonical: document.canonical,
      language: document.lang,
      author: null,
      published: null,
      modified: document.modified,
      openGraph: {},
      twitter: {},
    },
    schema: { jsonLd: [], microdata: [] },
  },
  content: { method: "none", blocks: [] },
  blockKeys: [],
  signals: NO_SIGNALS,
});
