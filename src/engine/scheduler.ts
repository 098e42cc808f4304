import { NO_URL } from "../model/urls";
import { FIELD } from "../store/url-rows";
import { hostOf } from "../web/url";
import type { FetchResult } from "./fetch-result";
import type { Frontier } from "./frontier/frontier";
import { type HostQueues, PRIORITY, priorityOfQueue } from "./frontier/queues";
import type { InvocationBudget } from "./invocation-budget";
import type { Limit, Limits } from "./limits";
import { ReadAhead } from "./read-ahead";
import type { CrashRecovery } from "./services";
import type { Writer } from "./writer";

const HOSTS_AT_ONCE = 20;
/** How many visits a host may be ahead of a slow page, for each request that it may have in flight. */
const VISITS_AHEAD = 12;
const RETRY_WAIT_MS = 500;
/** Stands for a host's list of retries, where a queue's number is expected. */
const RETRY_QUEUE = -1;

interface Visit {
  id: number;
  /** Null for a URL that no limit holds back, such as a retry. */
  limit: Limit | null;
  isStarted: boolean;
  result: FetchResult | null;
}

/** A host that is being worked on. */
interface HostSlot {
  host: string;
  /** In queue order, from the oldest that is not yet recorded. They all come from one queue. */
  visits: Visit[];
  queue: number;
  running: number;
}

export interface SchedulerParts {
  frontier: Frontier;
  limits: Limits;
  budget: InvocationBudget;
  writer: Pick<Writer, "isFull" | "hasChanges" | "pending" | "commit" | "settled">;
  recovery: Pick<CrashRecovery, "carefulVisits">;
  /** The most requests in flight on one host. */
  concurrency: number;
  /** Only one host is worked on at a time. */
  isSequential: boolean;
  visit(id: number, readAhead: ReadAhead): Promise<FetchResult>;
  /** Gives a visit's final result, which may depend on the results before it. */
  settle?(result: FetchResult): FetchResult;
  /** Writes a result into the crawl. Returns the id of a redirect's next hop if that is to be visited at once, else `NO_URL`. */
  record(id: number, result: FetchResult): number;
  /** Whether other crawls wait for this one's memory. No new visit starts then. */
  shouldYield(): boolean;
}

const limitOfPriority = (priority: number): Limit => (priority === PRIORITY.check ? "checks" : "pages");
const sizeOf = (result: FetchResult): number => (result.kind === "page" && result.read ? result.response.bytes : 0);

/**
 * Visits the queued URLs, down to a given priority, until none is left within the limits. Requests overlap, but each
 * host's results are recorded in the order of its queue. So a crawl comes out the same whatever the timing, and after
 * a crash.
 */
export class Scheduler {
  private readonly slots = new Map<string, HostSlot>();
  /** Hosts that were passed over while a limit was used up. They are tried again when a visit gives its place back. */
  private readonly heldBack = new Set<string>();
  private readonly readAhead: ReadAhead;
  private isYielding = false;
  private failure: { error: unknown } | null = null;
  private wake = (): void => {};

  constructor(
    private readonly parts: SchedulerParts,
    private readonly lastPriority: number,
  ) {
    const isNext = (id: number): boolean => [...this.slots.values()].some(({ visits }) => visits[0]?.id === id);
    this.readAhead = new ReadAhead(parts.budget, isNext);
    // An earlier scheduler dropped the hosts whose URLs all had a later priority.
    parts.frontier.queues.markAllReady();
  }

  /** Resolves to `yielded` if it stopped early for other crawls, once the visits under way were recorded. */
  async run(): Promise<"done" | "yielded"> {
    const { writer, recovery, budget } = this.parts;
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      budget.throwIfStopped();
      if (this.failure) throw this.failure.error;
      for (const slot of this.slots.values()) this.recordFinished(slot);
      this.readAhead.wake();
      if (recovery.carefulVisits > 0 && writer.hasChanges) await writer.commit();
      if (writer.isFull && !writer.pending) this.wakeAfter(writer.commit());
      this.isYielding = this.parts.shouldYield();
      // With one batch on its way and the next one full, the store is behind, so no new visit starts.
      if (writer.isFull && writer.pending) this.wakeAfter(writer.settled());
      else this.startVisits();
      if (this.slots.size === 0 && this.isYielding) return "yielded";
      if (this.slots.size === 0 && !writer.isFull) return "done";
      await woken;
    }
  }

  private wakeAfter(work: Promise<unknown>): void {
    work.then(
      () => this.wake(),
      (error: unknown) => {
        this.failure ??= { error };
        this.wake();
      },
    );
  }

  /** Records a host's finished visits, up to the first that is still under way. */
  private recordFinished({ host, visits }: HostSlot): void {
    const { frontier, limits, recovery } = this.parts;
    for (let first = visits[0]; first?.result; first = visits[0]) {
      const { id, limit } = first;
      visits.shift();
      frontier.queues.taken.delete(id);
      this.readAhead.set(id, 0);
      recovery.carefulVisits--;
      // Its family may have been judged while this URL was being fetched. A crawl without overlap would not have fetched it.
      const isDropped = frontier.skipIfTrapped(id) || frontier.setAside(id);
      const result = (!isDropped && this.parts.settle?.(first.result)) || first.result;
      if (limit && !limits.end(limit, host, isDropped ? null : result)) this.releaseHeldBack();
      const hop = isDropped ? NO_URL : this.parts.record(id, result);
      if (hop === NO_URL || hostOf(frontier.urls.requestUrl(hop)) !== host) continue;
      // The hop takes its redirect's place, ahead of what is already under way.
      const hopLimit = this.limitOf(hop);
      if (hopLimit && limits.hasRoom(hopLimit, host)) visits.unshift(this.take(hop, host));
    }
  }

  private releaseHeldBack(): void {
    for (const host of this.heldBack) this.parts.frontier.queues.ready.add(host);
    this.heldBack.clear();
  }

  private limitOf(id: number): Limit | null {
    const { queues, urls } = this.parts.frontier;
    return queues.isUncounted(id) ? null : limitOfPriority(urls.get(id, FIELD.priority));
  }

  private take(id: number, host: string): Visit {
    const limit = this.limitOf(id);
    if (limit) this.parts.limits.begin(limit, host);
    this.parts.frontier.queues.taken.add(id);
    return { id, limit, isStarted: false, result: null };
  }

  private startVisits(): void {
    const { frontier, recovery, concurrency, isSequential } = this.parts;
    const isCareful = recovery.carefulVisits > 0;
    const [width, mostHosts] = [isCareful ? 1 : concurrency, isCareful || isSequential ? 1 : HOSTS_AT_ONCE];
    for (const slot of this.slots.values()) this.fill(slot, width);
    const { hosts, ready } = frontier.queues;
    for (const host of ready) {
      if (this.isYielding || this.slots.size >= mostHosts) return;
      if (this.slots.has(host)) continue;
      const slot: HostSlot = { host, visits: [], queue: 0, running: 0 };
      this.slots.set(host, slot);
      this.fill(slot, width);
      if (this.slots.has(host)) continue;
      ready.delete(host);
      const queues = hosts.get(host)?.byNumber;
      if (!queues?.size) hosts.delete(host);
      else if ([...queues.keys()].some((queue) => priorityOfQueue(queue) <= this.lastPriority)) this.heldBack.add(host);
    }
  }

  /** Starts a host's visits until `width` are in flight. A host with no visits left gives its slot up. */
  private fill(slot: HostSlot, width: number): void {
    const { urls, queues } = this.parts.frontier;
    const { host, visits } = slot;
    if (visits[0] && !visits[0].isStarted && slot.running < width) this.start(slot, visits[0]);
    const waiting = this.isYielding ? undefined : queues.hosts.get(host);
    while (waiting && slot.running < width && visits.length < (width > 1 ? width * VISITS_AHEAD : 1)) {
      const id = visits.length > 0 && this.readAhead.isFull ? undefined : this.next(slot, waiting);
      if (id === undefined) break;
      const visit = this.take(id, host);
      // If another spelling is under way, its result decides how this one is visited. So this one waits to be the oldest.
      const mustWait = visits.length > 0 && urls.sibling(id, (other) => queues.taken.has(other)) !== NO_URL;
      visits.push(visit);
      if (!mustWait) this.start(slot, visit);
    }
    if (visits.length === 0) this.slots.delete(host);
  }

  /** A host's next URL. A slot finishes one queue before it turns to another, and the retries come in between. */
  private next(slot: HostSlot, waiting: HostQueues): number | undefined {
    const { frontier, limits } = this.parts;
    const isOpen = (queue: number): boolean =>
      priorityOfQueue(queue) <= this.lastPriority && limits.hasRoom(limitOfPriority(priorityOfQueue(queue)), slot.host);
    let id = frontier.queues.peek(waiting, isOpen);
    // Only with nothing under way is it known what a crawl without overlap would know here.
    const isIdle = slot.visits.length === 0;
    while (id !== undefined && (frontier.skipIfTrapped(id) || (isIdle && frontier.setAside(id))))
      id = frontier.queues.peek(waiting, isOpen);
    const queue = id === undefined ? undefined : frontier.queues.queueOf(id);
    if (queue === slot.queue) return isIdle || !frontier.isInDoubt(id!) ? id : undefined;
    if (!isIdle) return slot.queue === RETRY_QUEUE ? waiting.retries.shift() : undefined;
    slot.queue = waiting.retries.length > 0 ? RETRY_QUEUE : (queue ?? 0);
    return waiting.retries.shift() ?? id;
  }

  private start(slot: HostSlot, visit: Visit): void {
    const tries = this.parts.frontier.urls.get(visit.id, FIELD.tries);
    const work = async (): Promise<void> => {
      if (tries > 0) await this.parts.budget.sleepUntil(Date.now() + RETRY_WAIT_MS * tries);
      visit.result = await this.parts.visit(visit.id, this.readAhead);
      this.readAhead.set(visit.id, sizeOf(visit.result));
      slot.running--;
    };
    visit.isStarted = true;
    slot.running++;
    this.wakeAfter(work());
  }
}
