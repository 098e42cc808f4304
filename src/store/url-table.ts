import { hash32 } from "../model/hash";
import { LIMITS } from "../model/limits";
import { NO_URL, type Origin, type UrlDetail, type UrlIndex, type UrlState } from "../model/urls";
import { cleanUrl, spelling, urlKey } from "../web/url";
import { below, KEYS_PER_CRAWL } from "./ceilings";
import type { Chunks } from "./chunks";
import { namesByCode, ORIGIN_CODES, STATE_CODES } from "./codes";
import { FIELD, UrlRows } from "./url-rows";

const STATES = namesByCode(STATE_CODES);
const ORIGINS = namesByCode(ORIGIN_CODES);
const MOST_HOPS = 64;
/** The index doubles when this share of its slots is used. */
const FULLEST = 0.7;
/** The most that a URL takes in the index, and in the ranks or the queues. */
const SLOT_BYTES = 12;
const RANK_BYTES = 36;
const keyHashOf = (url: string): number => hash32(urlKey(url)) | 0;

/** Every URL of a crawl. Each spelling has its own id, and those with one key are siblings. */
export class UrlTable extends UrlRows implements UrlIndex {
  /** Open addressing on the key's hash; a slot holds an id plus one. */
  private slots = new Int32Array(0);
  private indexed = 0;
  private readonly recent = new Map<string, number>();
  private matchedReference = 0;
  private matchedUrl = "";
  /** The number of the next patch. */
  patches = 0;
  /** How many URLs there is room for. */
  capacity: number = LIMITS.trackedUrls;

  /** A table that is only read leaves out the fields that `dropFetchingFields` frees. */
  static async load(chunks: Chunks, { isFetching = false } = {}): Promise<UrlTable> {
    const table = new UrlTable();
    for await (const { index, data } of chunks.all("urls")) {
      table.applyPatch(data, isFetching);
      table.patches = index + 1;
    }
    return table;
  }

  get isFull(): boolean {
    return this.size >= this.capacity || this.lastingRowBytes + this.strings.heldBytes >= LIMITS.knownUrlBytes;
  }

  /** With the ranks or the queues that go with it. */
  get heldBytes(): number {
    return this.rowBytes + this.strings.heldBytes + this.size * (SLOT_BYTES + RANK_BYTES);
  }

  add(url: string, origin: Origin, from: number): number {
    // This also keeps an edge, which is an id times two, inside 32 bits.
    const id = below(KEYS_PER_CRAWL, this.size, "URL number");
    this.growTo(id + 1);
    this.respell(id, url);
    this.set(id, FIELD.keyHash, keyHashOf(url));
    this.set(id, FIELD.origin, ORIGIN_CODES[origin]);
    this.set(id, FIELD.from, from);
    this.setState(id, "queued");
    return id;
  }

  /** Changes how a URL is requested, to another form of the same spelling. */
  respell(id: number, url: string): void {
    this.set(id, FIELD.url, this.strings.add(url));
  }

  setState(id: number, state: UrlState, status = 0, detail?: UrlDetail): void {
    this.set(id, FIELD.state, STATE_CODES[state]);
    this.set(id, FIELD.status, status);
    this.set(id, FIELD.detail, detail ? this.intern(JSON.stringify(detail)) : 0);
  }

  listInSitemap(id: number, priority: number | null, lastmod: string | null): void {
    this.set(id, FIELD.inSitemap, 1);
    if (priority !== null) this.set(id, FIELD.sitemapPriority, Math.round(priority * 100) + 1);
    if (lastmod) this.set(id, FIELD.lastmod, this.intern(lastmod));
  }

  private intern(text: string): number {
    if (this.recent.size > 500) this.recent.clear();
    if (!this.recent.has(text)) this.recent.set(text, this.strings.add(text));
    return this.recent.get(text)!;
  }

  dropIndex(): void {
    this.slots = new Int32Array(0);
  }

  /** The first id with this key hash that passes the test. */
  private probe(hash: number, test: (id: number) => boolean): number {
    if (this.size >= this.slots.length * FULLEST) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(this.size / FULLEST + 1024)));
      this.indexed = 0;
    }
    const { slots } = this;
    const mask = slots.length - 1;
    for (; this.indexed < this.size; this.indexed++) {
      let slot = this.get(this.indexed, FIELD.keyHash) & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = this.indexed + 1;
    }
    for (let slot = hash & mask; slots[slot]; slot = (slot + 1) & mask) {
      const id = slots[slot]! - 1;
      if (this.get(id, FIELD.keyHash) === hash && test(id)) return id;
    }
    return NO_URL;
  }

  findSpelling(url: string): number {
    return this.probe(
      keyHashOf(url),
      (id) => this.isRequestedAs(id, url) || spelling(this.requestUrl(id)) === spelling(url),
    );
  }

  /** Whether this is exactly the id's `requestUrl`. Each link asks three times in a row, so the last match is noted. */
  isRequestedAs(id: number, url: string): boolean {
    const reference = this.get(id, FIELD.url);
    if (reference === this.matchedReference && url === this.matchedUrl) return true;
    if (this.strings.get(reference) !== url) return false;
    this.matchedReference = reference;
    this.matchedUrl = url;
    return true;
  }

  find(url: string): number {
    const exact = this.findSpelling(url);
    return exact !== NO_URL ? exact : this.probe(keyHashOf(url), (id) => urlKey(this.requestUrl(id)) === urlKey(url));
  }

  /** Another spelling of this URL that passes the test. */
  sibling(id: number, test: (other: number) => boolean): number {
    return this.probe(
      this.get(id, FIELD.keyHash),
      (other) => other !== id && test(other) && urlKey(this.requestUrl(other)) === urlKey(this.requestUrl(id)),
    );
  }

  /** The URL as the site wrote it, which is how it is requested. `url` gives it without tracking parameters. */
  requestUrl(id: number): string {
    return this.strings.get(this.get(id, FIELD.url));
  }

  url(id: number): string {
    return cleanUrl(this.requestUrl(id));
  }

  state(id: number): UrlState {
    return STATES[this.get(id, FIELD.state)]!;
  }

  status(id: number): number {
    return this.get(id, FIELD.status);
  }

  target(id: number): number {
    return this.get(id, FIELD.target);
  }

  final(id: number): number {
    for (let at = id, hops = 0; hops < MOST_HOPS; hops++) {
      const next = this.target(at);
      if (next === NO_URL) return at;
      at = next;
    }
    return NO_URL;
  }

  origin(id: number): Origin {
    return ORIGINS[this.get(id, FIELD.origin)]!;
  }

  from(id: number): number {
    return this.get(id, FIELD.from);
  }

  internal(id: number): boolean {
    return this.get(id, FIELD.internal) === 1;
  }

  isResource(id: number): boolean {
    return this.get(id, FIELD.resource) === 1;
  }

  sitemapEntry(id: number): { priority: number | null; lastmod: string | null } | null {
    if (!this.get(id, FIELD.inSitemap)) return null;
    const priority = this.get(id, FIELD.sitemapPriority);
    const lastmod = this.get(id, FIELD.lastmod);
    return { priority: priority ? (priority - 1) / 100 : null, lastmod: lastmod ? this.strings.get(lastmod) : null };
  }

  detail(id: number): UrlDetail {
    const reference = this.get(id, FIELD.detail);
    return reference ? (JSON.parse(this.strings.get(reference)) as UrlDetail) : {};
  }
}
