import { LIMITS } from "../../model/limits";
import type { CrawlOptions } from "../../model/options";
import { NO_URL, type Origin, type UrlState } from "../../model/urls";
import { FIELD } from "../../store/url-rows";
import type { UrlTable } from "../../store/url-table";
import { sessionParameter } from "../../web/url";
import { actsOnSite, fileLikeness } from "./link-kinds";
import { DEPTHS, PRIORITY, Queues } from "./queues";
import type { Scope, SkipReason } from "./scope";
import { familyOf, isLinkedFromOwnFamily, repeatingPrefix } from "./traps/families";
import type { Traps } from "./traps/traps";

/** How a URL was found. */
export interface Discovery {
  origin: Origin;
  /** The id of the URL that named it, or `NO_URL`. */
  from: number;
  priority: number;
  depth: number;
  /** The user named it, so neither the scope nor traps apply. */
  isUserGiven?: boolean;
  /** A reason that the finder already has for listing it without a visit. */
  skip?: SkipReason | ((url: string) => SkipReason | null);
}

/** What keeps URLs out besides the options. */
export interface OutsideRules {
  /** Why robots.txt forbids a URL, if that is known without a request. */
  robotsReason(url: string): SkipReason | null;
  /** Set where the project's page list is frozen. */
  isOnPageList: ((url: string) => boolean) | null;
}

/** A URL in one of these states is judged again when it is found in another way, such as by a shorter path. */
const JUDGED_AGAIN = new Set<UrlState>([
  "max-depth",
  "max-redirects",
  "trap",
  "not-followed",
  "not-checked",
  "external",
]);

/** Decides, for each URL that is found, whether it is queued and with what priority, or why it is skipped. */
export class Frontier {
  readonly queues: Queues;
  /** How many URLs there was no room to list. */
  dropped = 0;

  constructor(
    readonly urls: UrlTable,
    private readonly options: Pick<CrawlOptions, "maxDepth" | "checkExternal" | "followHosts" | "resources">,
    readonly scope: Scope,
    readonly traps: Traps,
    private readonly rules: OutsideRules,
  ) {
    this.queues = new Queues(urls, options.maxDepth !== undefined);
  }

  /** Whether a link's target gets a row in the URL table. Outside links that are never visited get none. */
  tracks(url: string): boolean {
    return this.options.checkExternal || this.options.followHosts || this.scope.isInternal(url);
  }

  /** Queues a URL, or lists it with the reason for skipping it. Returns its id, or `NO_URL` if the table is full. */
  enqueue(url: string, found: Discovery, goesFirst = false): number {
    const { urls, queues } = this;
    let id = urls.findSpelling(url);
    const isNew = id === NO_URL;
    if (isNew) {
      if (urls.isFull || url.length > LIMITS.urlLength) {
        this.dropped += Number(urls.isFull);
        return NO_URL;
      }
      id = urls.add(url, found.origin, found.from);
    } else if (!this.meetAgain(id, url, found)) return id;

    const decision = this.decide(id, url, found);
    if (typeof decision !== "number") {
      if (isNew) urls.setState(id, decision.state, 0, this.detailOf(decision));
      return id;
    }
    if (!isNew && urls.state(id) === "queued" && queues.queueFor(decision, found.depth) >= queues.queueOf(id))
      return id;
    if (!isNew) queues.remove(id);
    urls.set(id, FIELD.priority, decision);
    urls.set(id, FIELD.depth, Math.min(found.depth, DEPTHS - 1));
    urls.set(id, FIELD.userGiven, Number(Boolean(found.isUserGiven)));
    queues.add(id, goesFirst && decision === found.priority);
    return id;
  }

  /** Notes what a second finding says of a known URL, and returns whether it could now be queued, or queued earlier. */
  private meetAgain(id: number, url: string, found: Discovery): boolean {
    const { urls, queues } = this;
    const sessionName = url !== urls.requestUrl(id) && sessionParameter(url);
    if (sessionName) this.traps.record({ kind: "session-id", pattern: `${sessionName}=*` });
    if (urls.get(id, FIELD.onlyFamilyLinks) && !this.isFamilyLink(url, found)) urls.set(id, FIELD.onlyFamilyLinks, 0);
    const state = urls.state(id);
    if (state === "queued" && queues.queueFor(found.priority, found.depth) < queues.queueOf(id))
      return !queues.taken.has(id) && !queues.isUncounted(id);
    return JUDGED_AGAIN.has(state) || (found.isUserGiven === true && state === "outside-directory");
  }

  private detailOf({ note, trap }: SkipReason): { note: string } | undefined {
    return trap ? { note: this.traps.record(trap) } : note ? { note } : undefined;
  }

  /** The priority to queue a URL with, or why it is skipped. */
  private decide(id: number, url: string, found: Discovery): number | SkipReason {
    const { options, scope, urls, rules } = this;
    const given = typeof found.skip === "function" ? found.skip(url) : found.skip;
    if (found.isUserGiven) {
      urls.set(id, FIELD.internal, 1);
      const excluded = found.origin === "list" && scope.patternReason(url, true);
      return excluded || given || (found.origin !== "check" && this.frozenReason(url)) || found.priority;
    }
    const outside = this.outsideReason(url, found.priority !== PRIORITY.check && !given);
    if (!outside) urls.set(id, FIELD.internal, 1);
    const file = found.origin === "resource" ? "file" : outside ? null : fileLikeness(url);
    if (file === "file") urls.set(id, FIELD.resource, 1);

    if (file === "file" && !options.resources) return { state: "not-checked" };
    if (file !== "file" && outside && !options.checkExternal) return outside;
    if (file === "file" || outside || found.priority === PRIORITY.check) return this.decideCheck(url);

    const reason = scope.skipReason(url) ?? given ?? rules.robotsReason(url) ?? this.frozenReason(url);
    if (reason) return reason;
    if (options.maxDepth !== undefined && found.depth > options.maxDepth) return { state: "max-depth" };
    // Its ending suggests a file, so a HEAD request looks first.
    if (file === "perhaps") return PRIORITY.check;
    return found.origin === "link" || found.origin === "redirect" ? this.decideByTraps(id, url, found) : found.priority;
  }

  /** Why a URL is outside the crawl's hosts, or null if it is inside. `mayAddHost` lets `followHosts` take its host in. */
  private outsideReason(url: string, mayAddHost: boolean): SkipReason | null {
    if (this.scope.isInternal(url)) return null;
    return mayAddHost ? this.scope.addHost(url) : { state: "external" };
  }

  private decideCheck(url: string): number | SkipReason {
    const excluded = this.scope.patternReason(url, false);
    if (excluded) return excluded;
    return actsOnSite(url) ? { state: "action" } : (this.rules.robotsReason(url) ?? PRIORITY.check);
  }

  private frozenReason(url: string): SkipReason | null {
    if (this.rules.isOnPageList?.(url) !== false) return null;
    return { state: "frozen", note: "It is not on the project's frozen page list." };
  }

  /** Whether the URL was found on a page of its own family, as next month is found on this month's calendar. */
  private isFamilyLink(url: string, { origin, from }: Discovery, family = familyOf(url)): boolean {
    const isLink = origin === "link" || origin === "redirect";
    return family !== null && isLink && isLinkedFromOwnFamily(family, this.urls.requestUrl(from));
  }

  private decideByTraps(id: number, url: string, found: Discovery): number | SkipReason {
    const prefix = repeatingPrefix(url);
    if (prefix) return { state: "trap", trap: { kind: "growing-path", pattern: `${prefix}/*` } };
    const family = familyOf(url);
    if (!this.isFamilyLink(url, found, family)) return found.priority;
    if (this.urls.from(id) === found.from) this.urls.set(id, FIELD.onlyFamilyLinks, 1);
    const status = this.traps.statusOf(family!);
    if (status === "closed") return { state: "trap", trap: family! };
    return status === "open" ? found.priority : PRIORITY.suspect;
  }

  /** Skips a queued URL if its family has turned out to be a trap since it was queued. Returns whether it did. */
  skipIfTrapped(id: number): boolean {
    const family = this.urls.get(id, FIELD.onlyFamilyLinks) ? familyOf(this.urls.requestUrl(id)) : null;
    if (!family || this.traps.statusOf(family) !== "closed") return false;
    this.skip(id, { state: "trap", trap: family });
    return true;
  }

  /** Takes a URL out of the queue, and lists it as not visited. */
  skip(id: number, reason: SkipReason): void {
    this.queues.remove(id);
    this.urls.setState(id, reason.state, 0, this.detailOf(reason));
  }
}
