import { NO_URL } from "../../model/urls";
import { FIELD } from "../../store/url-rows";
import { hostOf } from "../../web/url";
import { HeldBodies } from "../fetch/held-bodies";
import type { Outcome } from "../fetch/outcome";
import { visit } from "../fetch/visit";
import type { Gathering } from "../gathering";
import { type HostQueue, TIER, tierOfLane } from "./queues";
import { record } from "./record";

const HOSTS_AT_ONCE = 20;
/** How far a host may run ahead of a slow page, in visits for each request in flight. */
const LEAD = 12;
const RETRY_WAIT_MS = 500;
const RETRY_LANE = -1;

interface Visit {
  id: number;
  /** The limit that it may count towards. */
  limit: "pages" | "checks" | null;
  isStarted: boolean;
  outcome: Outcome | null;
}

/** A host's visits, from the oldest that is not yet recorded. */
interface Window {
  visits: Visit[];
  lane: number;
  running: number;
}

const sizeOf = (outcome: Outcome): number => (outcome.kind === "page" && outcome.read ? outcome.response.bytes : 0);

/**
 * Visits queued URLs until none is left within the limits. Requests overlap, but each host's results are recorded in
 * the order of its queue, so a crawl comes out the same whatever the timing, and after a crash.
 */
class Walk {
  private readonly windows = new Map<string, Window>();
  private readonly reserved = { pages: 0, checks: 0 };
  /** Hosts that were passed over while a limit was used up. They are tried again when a visit gives its place back. */
  private readonly heldBack = new Set<string>();
  private readonly bodies: HeldBodies;
  /** It ends the visits under way, and begins no others. */
  private isLeaving = false;
  private failure: { error: unknown } | null = null;
  private wake = (): void => {};

  constructor(
    private readonly gathering: Gathering,
    private readonly lastTier: number,
  ) {
    const isNext = (id: number): boolean => this.windows.values().some(({ visits }) => visits[0]?.id === id);
    this.bodies = new HeldBodies(gathering.slice, isNext);
    // An earlier walk dropped the hosts whose URLs were all in later tiers.
    const { hosts, ready } = gathering.frontier.queues;
    ready.clear();
    for (const host of hosts.keys()) ready.add(host);
  }

  async run(): Promise<void> {
    const { ledger, caution, slice, turn, health } = this.gathering;
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      slice.check();
      if (this.failure) throw this.failure.error;
      for (const window of this.windows.values()) this.recordFinished(window);
      this.bodies.wake();
      if (caution.visits > 0 && ledger.hasChanges) await ledger.commit();
      if (ledger.isFull && !ledger.pending) this.watch(ledger.commit());
      // A run of failures is counted in memory, so the turn lasts until that has an end.
      this.isLeaving = turn.isOver && !health.isWary;
      if (!ledger.isFull || !ledger.pending) this.fill();
      else this.watch(ledger.settled());
      if (this.windows.size === 0 && this.isLeaving) turn.pass();
      if (this.windows.size === 0 && !ledger.isFull) return;
      await woken;
    }
  }

  private watch(work: Promise<unknown>): void {
    work.then(
      () => this.wake(),
      (error: unknown) => {
        this.failure ??= { error };
        this.wake();
      },
    );
  }

  private recordFinished(window: Window): void {
    const { urls, frontier, caution, state } = this.gathering;
    for (let head = window.visits[0]; head?.outcome; head = window.visits[0]) {
      window.visits.shift();
      frontier.queues.taken.delete(head.id);
      if (head.limit) this.reserved[head.limit]--;
      this.bodies.set(head.id, 0);
      caution.visits--;
      const spent = state.counted + state.checks;
      const hop = record(this.gathering, head.id, head.outcome);
      if (head.limit && state.counted + state.checks === spent) this.releaseHeldBack();
      if (hop === NO_URL || hostOf(urls.written(hop)) !== hostOf(urls.written(head.id))) continue;
      // The hop takes its redirect's place, ahead of what is already under way.
      if (this.limitOf(hop) && this.hasRoom(urls.get(hop, FIELD.tier), hostOf(urls.written(hop))))
        window.visits.unshift(this.take(hop));
    }
  }

  private releaseHeldBack(): void {
    for (const host of this.heldBack) this.gathering.frontier.queues.ready.add(host);
    this.heldBack.clear();
  }

  private limitOf(id: number): Visit["limit"] {
    const { queues } = this.gathering.frontier;
    return queues.isUncounted(id) ? null : queues.isCheck(id) ? "checks" : "pages";
  }

  private take(id: number): Visit {
    const limit = this.limitOf(id);
    if (limit) this.reserved[limit]++;
    this.gathering.frontier.queues.taken.add(id);
    return { id, limit, isStarted: false, outcome: null };
  }

  private hasRoom(tier: number, host: string): boolean {
    const { state, options, row } = this.gathering;
    if (tier === TIER.check) {
      const isUnlimited = row.user !== null && (options.resources || options.checkExternal);
      return isUnlimited || state.checks + this.reserved.checks < options.maxPages;
    }
    if (state.counted + this.reserved.pages >= options.maxPages) return false;
    if (!options.maxHostPages) return true;
    const underWay = this.windows.get(host)?.visits.filter((visit) => visit.limit === "pages").length ?? 0;
    return (Object.hasOwn(state.hostPages, host) ? state.hostPages[host]! : 0) + underWay < options.maxHostPages;
  }

  private fill(): void {
    const { frontier, options, caution } = this.gathering;
    const isSequential =
      caution.visits > 0 || (options.concurrency === 1 && !options.followHosts && options.urls.length === 0);
    const width = caution.visits > 0 ? 1 : options.concurrency;
    for (const [host, window] of this.windows) this.fillWindow(host, window, width);
    const { hosts, ready } = frontier.queues;
    for (const host of ready) {
      if (this.isLeaving || this.windows.size >= (isSequential ? 1 : HOSTS_AT_ONCE)) return;
      if (this.windows.has(host)) continue;
      const window: Window = { visits: [], lane: 0, running: 0 };
      this.windows.set(host, window);
      this.fillWindow(host, window, width);
      if (this.windows.has(host)) continue;
      ready.delete(host);
      const queue = hosts.get(host);
      if (!queue?.lanes.size) hosts.delete(host);
      else if (queue.lanes.keys().some((lane) => tierOfLane(lane) <= this.lastTier)) this.heldBack.add(host);
    }
  }

  private fillWindow(host: string, window: Window, width: number): void {
    const { urls, frontier } = this.gathering;
    const { visits } = window;
    if (visits[0] && !visits[0].isStarted && window.running < width) this.start(window, visits[0]);
    const queue = this.isLeaving ? undefined : frontier.queues.hosts.get(host);
    while (queue && window.running < width && visits.length < (width > 1 ? width * LEAD : 1)) {
      const id = visits.length > 0 && this.bodies.isFull ? undefined : this.next(host, queue, window);
      if (id === undefined) break;
      const visit = this.take(id);
      // Another spelling that is under way decides how this one is visited, so it waits until it is the oldest.
      const mustWait = visits.length > 0 && urls.sibling(id, (other) => frontier.queues.taken.has(other)) !== NO_URL;
      visits.push(visit);
      if (!mustWait) this.start(window, visit);
    }
    if (visits.length === 0) this.windows.delete(host);
  }

  /** A window holds one lane at a time. Retries come when a lane has run out. */
  private next(host: string, queue: HostQueue, window: Window): number | undefined {
    const { frontier } = this.gathering;
    const isOpen = (lane: number): boolean => tierOfLane(lane) <= this.lastTier && this.hasRoom(tierOfLane(lane), host);
    for (;;) {
      const id = frontier.queues.peek(queue, isOpen);
      const lane = id === undefined ? undefined : frontier.queues.laneOf(id);
      const trap = id === undefined ? null : frontier.closedTrap(id);
      if (trap) frontier.refuse(id!, { state: "trap", trap });
      else if (lane === window.lane) return id;
      else if (window.visits.length > 0) return window.lane === RETRY_LANE ? queue.retries.shift() : undefined;
      else {
        window.lane = queue.retries.length > 0 ? RETRY_LANE : (lane ?? 0);
        return queue.retries.shift() ?? id;
      }
    }
  }

  private start(window: Window, current: Visit): void {
    const { urls, slice } = this.gathering;
    const tries = urls.get(current.id, FIELD.tries);
    const work = async (): Promise<void> => {
      if (tries > 0) await slice.sleepUntil(Date.now() + RETRY_WAIT_MS * tries);
      current.outcome = await visit(this.gathering, current.id, this.bodies);
      this.bodies.set(current.id, sizeOf(current.outcome));
      window.running--;
    };
    current.isStarted = true;
    window.running++;
    this.watch(work());
  }
}

export const walk = (gathering: Gathering, lastTier: number): Promise<void> => new Walk(gathering, lastTier).run();
