import type { PublicOptions } from "./options";
import type {
  Content,
  ImageOccurrence,
  Link,
  LinkOccurrence,
  PageData,
  PageFacts,
  PageResponse,
  Resource,
} from "./page";
import type { Ranks, SiteShape } from "./ranks";
import type { Signals } from "./signals";
import type { SiteFacts } from "./site";
import type { UrlIndex } from "./urls";

export interface StoredLink extends Link {
  /** `NO_URL` for an outside link that the crawl did not track. Prefer it to `url`, which may have to be built. */
  id: number;
}

export interface StoredOccurrences {
  links: (Omit<LinkOccurrence, "link"> & { link: StoredLink })[];
  images: ImageOccurrence[];
}

/** The parts of a stored page. A reader names those that it needs. */
export interface PageParts {
  response: PageResponse;
  facts: PageFacts;
  /** The ids that the page links to, as `id * 2`, plus 1 where the link is nofollow. Far cheaper than `links`. */
  edges: Uint32Array;
  links: StoredLink[];
  /** Null where they were not measured: in format 1, an import, a word-count discovery, or a page checked by HEAD alone. */
  occurrences: StoredOccurrences | null;
  linkCounts: { internal: number; external: number };
  resources: Resource[];
  signals: Signals;
  blockKeys: number[];
  data: PageData;
  content: Content;
  /** Where `data` and `content` are stored. A later crawl's page has the same key if it found them unchanged. */
  textKey: number;
}

export type Part = keyof PageParts;
export type StoredPage<P extends Part> = { id: number; url: string } & Pick<PageParts, P>;

/** A crawl as it was gathered. */
export interface GatheredCrawl {
  options: PublicOptions;
  /** When it started, as an ISO time. Judgements use it for "now". */
  startedAt: string;
  /** Where the start URL's own redirects ended. */
  startId: number;
  /** It followed links over the whole site and nothing cut it short, so a missing link proves something. */
  complete: boolean;
  site: SiteFacts;
  urls: UrlIndex;
  /** Every page by rising id, or those with the given ids in the given order, in batches of about 2 MB. */
  pages<P extends Part>(parts: P[], ids?: number[]): AsyncIterable<StoredPage<P>[]>;
}

/** A crawl whose link graph has been worked out. */
export interface StoredCrawl extends GatheredCrawl {
  ranks: Ranks;
  shape: SiteShape;
}

/**
 * Work too long for one alarm. It yields how far it is, from 0 to 1, after each step of at most about 100 ms of CPU,
 * and may be dropped at any yield and begun again.
 */
export type Job<T> = AsyncGenerator<number, T, void>;

/** `scratch` is temporary, and is deleted when the ranking or the audit is stored. */
export type PieceKind = "scratch" | "inlinks" | "cases";

/** Numbered pieces of derived data, stored with the crawl. A piece holds at most 1 MB. */
export interface ChunkStore {
  put(name: PieceKind, index: number, bytes: Uint8Array): Promise<void>;
  get(name: PieceKind, index: number): Promise<Uint8Array | null>;
}

/** Runs a job to its end, where it is known to be short. */
export async function runJob<T>(job: Job<T>): Promise<T> {
  for (;;) {
    const step = await job.next();
    if (step.done) return step.value;
  }
}
