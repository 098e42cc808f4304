import { FIELD } from "../../store/url-rows";
import type { UrlTable } from "../../store/url-table";
import { hostOf } from "../../web/url";

/** The order in which URLs are visited. `check` URLs are verified and not read. */
export const TIER = { linked: 0, named: 1, suspect: 2, check: 3 } as const;

const DEPTHS = 2048;
export const tierOfLane = (lane: number): number => Math.floor(lane / DEPTHS);

/** First in, first out, without the cost of `shift`. */
class Line {
  private ids: number[] = [];
  private at = 0;

  push(id: number): void {
    this.ids.push(id);
  }

  /** The first id that is still wanted. */
  peek(isWanted: (id: number) => boolean): number | undefined {
    while (this.at < this.ids.length && !isWanted(this.ids[this.at]!)) this.at++;
    if (this.at > 4096 && this.at * 2 > this.ids.length) [this.ids, this.at] = [this.ids.slice(this.at), 0];
    return this.ids[this.at];
  }
}

export interface HostQueue {
  lanes: Map<number, Line>;
  /** URLs that no limit holds back: those to try again, which were counted at their first try, and exempt ones. */
  retries: number[];
}

/** The queued URLs of each host. It is a cache of the URL table, from which it is rebuilt in the same order. */
export class Queues {
  readonly hosts = new Map<string, HostQueue>();
  /** The hosts that may have a URL to visit now. Queueing a URL adds its host, and the walk drops those that have none. */
  readonly ready = new Set<string>();
  /** Being visited, though still queued in the table. */
  readonly taken = new Set<number>();
  private turn = 0;
  /** Queued URLs that are pages, as far as is known. */
  pages = 0;

  constructor(
    private readonly urls: UrlTable,
    /** With a depth limit, each depth is finished before the next begins, so that depths are exact. */
    private readonly byDepth: boolean,
  ) {
    const queued: number[] = [];
    for (let id = 0; id < urls.size; id++) {
      if (urls.state(id) === "queued") queued.push(id);
      this.turn = Math.max(this.turn, urls.get(id, FIELD.turn));
    }
    for (const id of queued.sort((a, b) => urls.get(a, FIELD.turn) - urls.get(b, FIELD.turn))) this.enter(id);
  }

  lane(tier: number, depth: number): number {
    return tier * DEPTHS + (this.byDepth ? depth : 0);
  }

  laneOf(id: number): number {
    return this.lane(this.urls.get(id, FIELD.tier), this.urls.get(id, FIELD.depth));
  }

  isCheck(id: number): boolean {
    return this.urls.get(id, FIELD.tier) === TIER.check;
  }

  isUncounted(id: number): boolean {
    return this.urls.get(id, FIELD.tries) > 0 || this.urls.get(id, FIELD.exempt) === 1;
  }

  /** Has a queued URL visited whatever the limits. */
  exempt(id: number): void {
    if (this.isUncounted(id)) return;
    this.leave(id);
    this.urls.set(id, FIELD.exempt, 1);
    this.add(id, this.urls.get(id, FIELD.turn) === 0);
  }

  /** Queues a URL in the lane that its row names. A redirect's next hop goes `first`. */
  add(id: number, first = false): void {
    this.urls.settle(id, "queued");
    this.urls.set(id, FIELD.turn, first ? 0 : ++this.turn);
    this.enter(id);
  }

  private enter(id: number): void {
    const name = hostOf(this.urls.written(id));
    const host: HostQueue = this.hosts.get(name) ?? { lanes: new Map(), retries: [] };
    this.hosts.set(name, host);
    this.ready.add(name);
    if (!this.isCheck(id)) this.pages++;
    if (this.isUncounted(id)) return void host.retries.push(id);
    const lane = this.laneOf(id);
    if (!host.lanes.has(lane)) host.lanes.set(lane, new Line());
    host.lanes.get(lane)!.push(id);
  }

  /** Takes a queued URL out of the count, before it is settled or queued again. */
  leave(id: number): void {
    if (this.urls.state(id) === "queued" && !this.isCheck(id)) this.pages--;
  }

  /** The first URL of a host's lowest lane among those that are open. */
  peek(host: HostQueue, isOpen: (lane: number) => boolean): number | undefined {
    for (const lane of [...host.lanes.keys()].sort((a, b) => a - b)) {
      if (!isOpen(lane)) continue;
      const id = host.lanes
        .get(lane)!
        .peek(
          (id) =>
            !this.taken.has(id) &&
            this.urls.state(id) === "queued" &&
            this.laneOf(id) === lane &&
            !this.isUncounted(id),
        );
      if (id !== undefined) return id;
      host.lanes.delete(lane);
    }
  }
}
