import { FIELD } from "../../store/url-rows";
import type { UrlTable } from "../../store/url-table";
import { hostOf } from "../../web/url";

/** The order in which URLs are visited, lowest first. The numbers are stored. */
export const PRIORITY = {
  /** Reached by links. */
  linked: 0,
  /** Named only by a sitemap, a canonical or the like. */
  named: 1,
  /** Looks like a view of another page, a noindex tool page or part of a trap. */
  suspect: 2,
  /** A file or an outside link, which is verified and not read. */
  check: 3,
} as const;

/** A queue's number is its priority times this, plus its depth. */
export const DEPTHS = 2048;
export const priorityOfQueue = (queue: number): number => Math.floor(queue / DEPTHS);

/** First in, first out, without the cost of `shift`. */
class Queue {
  private ids: number[] = [];
  private at = 0;

  push(id: number): void {
    this.ids.push(id);
  }

  /** The first id that is still wanted. Those before it are dropped. */
  peek(isWanted: (id: number) => boolean): number | undefined {
    while (this.at < this.ids.length && !isWanted(this.ids[this.at]!)) this.at++;
    if (this.at > 4096 && this.at * 2 > this.ids.length) [this.ids, this.at] = [this.ids.slice(this.at), 0];
    return this.ids[this.at];
  }
}

export interface HostQueues {
  byNumber: Map<number, Queue>;
  /** URLs that no limit holds back: retries, which were counted at their first try, and exempt URLs. */
  retries: number[];
}

/** The queued URLs of each host. They are a cache of the URL table, from which they are rebuilt in the same order. */
export class Queues {
  readonly hosts = new Map<string, HostQueues>();
  /** The hosts that may have a URL to visit now. Queueing a URL adds its host, and the scheduler drops those that have none. */
  readonly ready = new Set<string>();
  /** URLs that are being visited. The table still calls them queued, so that a crash loses none. */
  readonly taken = new Set<number>();
  /** How many queued URLs are pages, as far as is known. */
  pages = 0;
  private lastOrder = 0;

  constructor(
    private readonly urls: UrlTable,
    /** With a depth limit, each depth has its own queue and is finished before the next, so that depths are exact. */
    private readonly byDepth: boolean,
  ) {
    const queued: number[] = [];
    const orderOf = (id: number): number => urls.get(id, FIELD.queueOrder);
    for (let id = 0; id < urls.size; id++) {
      if (urls.state(id) === "queued") queued.push(id);
      this.lastOrder = Math.max(this.lastOrder, orderOf(id));
    }
    for (const id of queued.sort((a, b) => orderOf(a) - orderOf(b))) this.push(id);
  }

  queueFor(priority: number, depth: number): number {
    return priority * DEPTHS + (this.byDepth ? depth : 0);
  }

  queueOf(id: number): number {
    return this.queueFor(this.urls.get(id, FIELD.priority), this.urls.get(id, FIELD.depth));
  }

  isCheck(id: number): boolean {
    return this.urls.get(id, FIELD.priority) === PRIORITY.check;
  }

  isUncounted(id: number): boolean {
    return this.urls.get(id, FIELD.tries) > 0 || this.urls.get(id, FIELD.exempt) === 1;
  }

  /** Whether a URL was queued to go before all others, as a redirect's next hop is. */
  goesFirst(id: number): boolean {
    return this.urls.get(id, FIELD.queueOrder) === 0;
  }

  markAllReady(): void {
    this.ready.clear();
    for (const host of this.hosts.keys()) this.ready.add(host);
  }

  /** Has a queued URL visited whatever the limits. */
  exempt(id: number): void {
    if (this.isUncounted(id)) return;
    this.remove(id);
    this.urls.set(id, FIELD.exempt, 1);
    this.add(id, this.goesFirst(id));
  }

  /** Queues a URL by the priority and depth in its row. */
  add(id: number, goesFirst = false): void {
    this.urls.setState(id, "queued");
    this.urls.set(id, FIELD.queueOrder, goesFirst ? 0 : ++this.lastOrder);
    this.push(id);
  }

  private push(id: number): void {
    const name = hostOf(this.urls.requestUrl(id));
    const host: HostQueues = this.hosts.get(name) ?? { byNumber: new Map(), retries: [] };
    this.hosts.set(name, host);
    this.ready.add(name);
    if (!this.isCheck(id)) this.pages++;
    if (this.isUncounted(id)) return void host.retries.push(id);
    const queue = this.queueOf(id);
    if (!host.byNumber.has(queue)) host.byNumber.set(queue, new Queue());
    host.byNumber.get(queue)!.push(id);
  }

  /** Call this before a queued URL gets another state or is queued again. Its old entry is dropped when `peek` meets it. */
  remove(id: number): void {
    if (this.urls.state(id) === "queued" && !this.isCheck(id)) this.pages--;
  }

  /** The first URL of the lowest of a host's queues that is open. */
  peek(host: HostQueues, isOpen: (queue: number) => boolean): number | undefined {
    for (const queue of [...host.byNumber.keys()].sort((a, b) => a - b)) {
      if (!isOpen(queue)) continue;
      const isWaitingHere = (id: number): boolean =>
        !this.taken.has(id) && this.urls.state(id) === "queued" && this.queueOf(id) === queue && !this.isUncounted(id);
      const id = host.byNumber.get(queue)!.peek(isWaitingHere);
      if (id !== undefined) return id;
      host.byNumber.delete(queue);
    }
  }
}
