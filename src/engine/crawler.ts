import type { SiteChecks } from "../model/checks";
import { Problem } from "../model/problem";
import { isPage } from "../model/urls";
import { grouped } from "../model/wording";
import { MOST_PATCHES } from "../store/ceilings";
import type { CrawlStore } from "../store/crawl-store";
import { FIELD } from "../store/url-rows";
import type { UrlTable } from "../store/url-table";
import {
  type Checkpoint,
  type CrawlSpec,
  FETCHING_STAGES,
  type FetchingStage,
  firstSiteState,
  isAudited,
  isFetching,
  noteGaps,
  type SiteState,
} from "./checkpoint";
import { Downloader } from "./downloader";
import { EarlierCrawl } from "./earlier-crawl";
import { fetcherFor } from "./fetchers";
import { Frontier } from "./frontier/frontier";
import { PRIORITY } from "./frontier/queues";
import type { SamplingState } from "./frontier/sampling/records";
import { Sampler } from "./frontier/sampling/sampler";
import { Scope } from "./frontier/scope";
import { Traps, type TrapsState } from "./frontier/traps/traps";
import { Client } from "./hosts/client";
import { Credentials, hasCredentials } from "./hosts/credentials";
import { HealthMonitor } from "./hosts/health";
import { RobotsFiles } from "./hosts/robots-files";
import { findInterruptions, refusalStatuses } from "./interruptions";
import type { InvocationBudget } from "./invocation-budget";
import { Limits } from "./limits";
import { whyNoPage } from "./no-pages";
import { PageLinks } from "./page-links";
import { Recorder } from "./recorder";
import { Renderer } from "./rendering/renderer";
import { Requester } from "./requester";
import { Scheduler, type SchedulerParts } from "./scheduler";
import type { CrashRecovery, Platform, Quota, ReserveMemory, WordCounter } from "./services";
import { siteCheckRequester, withoutWww } from "./site-check-requests";
import { runSiteChecks } from "./site-checks";
import { SOURCES } from "./sources";
import { seedChecks } from "./sources/seeds";
import type { Source, SourceTools } from "./sources/source";
import { chooseScheme, resolveStart } from "./sources/start-url";
import { Visitor } from "./visitor";
import type { Writer } from "./writer";

export interface CrawlerParts {
  checkpoint: Checkpoint;
  urls: UrlTable;
  store: CrawlStore;
  writer: Writer;
  budget: InvocationBudget;
  platform: Platform;
  recovery: CrashRecovery;
  /** Null for a caller with a token. */
  quota: Quota | null;
  words: WordCounter | null;
  isOnPageList: ((url: string) => boolean) | null;
  /** A caller has just resumed the crawl. One that was only loaded again, as after a crash, is not resumed. */
  isResumed: boolean;
  /** It is opened only to be closed, and fetches nothing more. */
  isCancelled: boolean;
  reserveMemory: ReserveMemory;
  /** Whether other crawls wait for this one's memory. */
  shouldYield(): boolean;
}

/** What `Crawler.open` loads before the parts can be put together. */
interface Loaded {
  spec: CrawlSpec;
  site: SiteState;
  scope: Scope;
  traps: Traps;
  sampler: Sampler;
  credentials: Credentials;
  earlier: EarlierCrawl | null;
}

/** The fetching half of a crawl. It puts the engine's parts together, and takes them through the fetching stages. */
export class Crawler {
  readonly frontier: Frontier;
  readonly client: Client;
  private readonly robots: RobotsFiles;
  private readonly downloader: Downloader;
  private readonly renderer: Renderer;
  private readonly visitor: Visitor;
  private readonly source: Source;
  private readonly schedulerParts: SchedulerParts;
  private isSiteChanged = false;

  static async open(parts: CrawlerParts): Promise<Crawler> {
    const { store, checkpoint, budget, reserveMemory } = parts;
    const [spec, storedSite, traps, sampling] = await Promise.all([
      store.load<CrawlSpec>("spec"),
      store.load<SiteState>("site"),
      store.load<TrapsState>("traps"),
      store.load<SamplingState>("families"),
    ]);
    const { options } = spec!;
    const site = storedSite ?? firstSiteState();
    // A discovery stores no text, so it has none to reuse.
    const reusesNothing = parts.isCancelled || options.words === "discovery";
    return new Crawler(parts, {
      spec: spec!,
      site,
      scope: await Scope.open(options, site.scope, {
        isList: SOURCES[options.mode].isList,
        isSection: spec?.startsAtSection,
      }),
      traps: new Traps(traps),
      sampler: new Sampler(parts.urls, sampling),
      credentials: await Credentials.open(options, checkpoint.credentials),
      earlier: reusesNothing ? null : await EarlierCrawl.open(store, budget, reserveMemory),
    });
  }

  private constructor(
    private readonly parts: CrawlerParts,
    private readonly loaded: Loaded,
  ) {
    const { checkpoint, urls, writer, budget, platform, recovery, quota, words } = parts;
    const { spec, site, scope, traps, sampler, credentials, earlier } = loaded;
    const { options } = spec;
    this.source = SOURCES[options.mode];

    const client = new Client(platform, options, budget, credentials);
    client.requests = checkpoint.requests;
    client.hosts.restore(checkpoint);
    const robots = new RobotsFiles(client, options, (file) => {
      if (file.url === site.robots?.url) this.setRobots(file);
    });
    // A crawl is often paused because the site's owner objects, so a resumed one reads robots.txt again.
    if (site.robots) robots.adopt(parts.isResumed ? { ...site.robots, expiresAt: 0 } : site.robots);
    const health = new HealthMonitor(client);

    const isLoggedIn = hasCredentials(options);
    const frontier = new Frontier(urls, options, scope, traps, sampler, {
      isOnPageList: parts.isOnPageList,
      // A start URL that sets a cookie and redirects may be a link that logs in.
      hasSession: () => isLoggedIn || urls.get(checkpoint.startId, FIELD.hasNewCookie) === 1,
      robotsReason(url) {
        const refusal = robots.knownRefusal(url);
        return refusal?.state === "robots" ? { state: "robots", note: refusal.detail?.note } : null;
      },
    });
    frontier.dropped = checkpoint.dropped;

    const requester = new Requester(fetcherFor(options), client, robots, health);
    const readOptions = { ...options, mainOnly: !options.wholePage, audited: isAudited(checkpoint, options) };
    const renderer = new Renderer({ options: readOptions, client, robots, checkpoint, words });
    this.renderer = renderer;
    const downloader = new Downloader(readOptions, budget, recovery, words, renderer);
    const visitor = new Visitor({
      ...{ options, frontier, robots, health, requester, downloader, renderer, earlier, quota },
      addressGuard: platform,
      culprit: recovery.culprit,
    });
    const recorder = new Recorder({
      frontier,
      checkpoint,
      cookies: credentials.cookies,
      maxRedirects: options.maxRedirects,
      links: new PageLinks(frontier, {
        followsLinks: this.source.followsLinks || options.follow,
        listsResources: options.resources || (options.discover ?? "pages") !== "pages",
      }),
      savePage: (page) => writer.addPage(words?.attach(page) ?? page),
      onStartRedirect: (from, to) => credentials.followStart(from, to),
      onStartResolved: (url) => {
        credentials.endStart(url);
        this.noteStartHost(url);
      },
    });

    const hasUnlimitedChecks = quota === null && (options.resources || options.checkExternal);
    this.schedulerParts = {
      ...{ frontier, budget, writer, recovery },
      limits: new Limits(options, checkpoint, (host) => client.hosts.named(host), hasUnlimitedChecks),
      concurrency: options.concurrency,
      isSequential: options.concurrency === 1 && this.isOneHost,
      visit: (id, readAhead) => visitor.visit(id, readAhead),
      settle: renderer.settle,
      record: (id, result) => recorder.record(id, result),
      // Failures in a row are counted only in memory. To yield during them would reset the count, and never give the host up.
      shouldYield: () => parts.shouldYield() && !health.isLastRequestBad,
    };
    [this.client, this.robots, this.frontier, this.downloader, this.visitor] = [
      client,
      robots,
      frontier,
      downloader,
      visitor,
    ];
    writer.beforeCommit.add(this.saveState);
  }

  get currentUrl(): string | null {
    return this.visitor.current;
  }

  /** The memory that it holds beside the crawl's own URL table. */
  get heldBytes(): number {
    return this.loaded.earlier?.urls.heldBytes ?? 0;
  }

  private get isOneHost(): boolean {
    const { followHosts, urls } = this.loaded.spec.options;
    return !followHosts && urls.length === 0;
  }

  private get startUrl(): string {
    return this.frontier.urls.requestUrl(this.parts.checkpoint.startId);
  }

  private get tools(): SourceTools {
    const { checkpoint, writer, reserveMemory } = this.parts;
    const { spec, site, earlier } = this.loaded;
    const { frontier, client, robots } = this;
    const siteChanged = (): void => {
      this.isSiteChanged = true;
    };
    return { spec, frontier, client, robots, checkpoint, site, siteChanged, writer, reserveMemory, earlier };
  }

  private setRobots(file: SiteState["robots"]): void {
    this.loaded.site.robots = file;
    this.isSiteChanged = true;
  }

  /** Keeps the robots.txt of the host where the start URL's redirects ended, for the audit and the sitemaps. */
  private noteStartHost(url: string): void {
    if (this.loaded.site.robots) return;
    this.setRobots(this.client.hosts.robotsOf(url)?.file ?? null);
    const { crawlDelayMs } = this.client.hosts.of(url).pace;
    if (crawlDelayMs > this.loaded.spec.options.delayMs)
      this.parts.checkpoint.notices.push(`robots.txt set the pace, at ${crawlDelayMs / 1000} s a request.`);
  }

  /** Brings the checkpoint up to date, and stages whatever else has changed. */
  private readonly saveState = (): void => {
    const { checkpoint, store } = this.parts;
    const { site, scope, traps, sampler, credentials } = this.loaded;
    Object.assign(checkpoint, this.client.hosts.state, {
      requests: this.client.requests,
      bytes: checkpoint.bytes + this.downloader.takeBytes(),
      dropped: this.frontier.dropped,
      credentials: credentials.state,
    });
    const [newScope, newTraps, newFamilies] = [scope.takeChange(), traps.takeChange(), sampler.records.takeChange()];
    site.scope = newScope ?? site.scope;
    if (this.client.hasSeenCookies && !site.setsCookies) [site.setsCookies, this.isSiteChanged] = [true, true];
    if (this.isSiteChanged || newScope) store.save("site", site);
    if (newTraps) store.save("traps", newTraps);
    if (newFamilies) store.save("families", newFamilies);
    this.isSiteChanged = false;
    if (this.parts.urls.patches >= MOST_PATCHES) this.stopAtPagesSoFar();
  };

  /** A slow crawl commits every page on its own, and so can fill its log before it meets its page limit. */
  private stopAtPagesSoFar(): void {
    const { counted, notices } = this.parts.checkpoint;
    const { options } = this.loaded.spec;
    options.maxPages = Math.min(options.maxPages, counted);
    const notice = `The crawl stopped early, because one crawl can store its work only ${grouped(MOST_PATCHES)} times.`;
    if (!notices.includes(notice)) notices.push(notice);
  }

  /**
   * Runs the fetching stages, from wherever the crawl stands. Each can be begun again after a crash. It throws a
   * `Problem` if the site cannot be crawled, and resolves to `yielded` if it stopped for other crawls.
   */
  async run(): Promise<"done" | "yielded"> {
    const { checkpoint } = this.parts;
    while (isFetching(checkpoint.stage)) {
      if ((await this.stages[checkpoint.stage]()) === "yielded") return "yielded";
      const next = FETCHING_STAGES[FETCHING_STAGES.indexOf(checkpoint.stage) + 1];
      if (!next) break;
      checkpoint.stage = next;
    }
    return "done";
  }

  private readonly stages: Record<FetchingStage, () => Promise<"yielded" | undefined>> = {
    start: async () => {
      const startUrl = await chooseScheme(this.loaded.spec, this.robots, this.parts.checkpoint.notices);
      await this.renewCookies(startUrl);
      await this.source.seed(startUrl, this.tools);
      this.isSiteChanged = true;
    },

    links: async () => {
      if ((await new Scheduler(this.schedulerParts, PRIORITY.linked).run()) === "yielded") return "yielded";
      if (this.source.followsLinks) this.throwIfNoPages();
    },

    sitemaps: async () => {
      await this.source.discover?.(this.tools);
      this.isSiteChanged = true;
      seedChecks(this.frontier, this.startUrl, this.loaded.spec.options);
    },

    rest: async () => {
      if ((await new Scheduler(this.schedulerParts, PRIORITY.check).run()) === "yielded") return "yielded";
      this.throwIfNoPages();
      this.skipSampled();
      const { checkpoint } = this.parts;
      const { spec, earlier } = this.loaded;
      const crawl = { isList: this.source.isList, refusals: refusalStatuses(spec.options), earlier: earlier?.urls };
      if (!checkpoint.isLean) noteGaps(checkpoint, ...(await findInterruptions(this.frontier, this.client, crawl)));
      // Usually the URLs that the page limit leaves in the queue show that the crawl is partial. Here there are none.
      if (this.loaded.site.isListingCut && this.frontier.queues.pages === 0)
        noteGaps(checkpoint, { cause: "cap", message: "The site's list of pages was not read to its end." });
      this.skipQueued();
    },

    checks: async () => {
      const { options } = this.loaded.spec;
      if (this.source.isList || !this.isOneHost || !isAudited(this.parts.checkpoint, options)) return;
      this.parts.store.save("checks", (await this.earlierChecks()) ?? (await this.checkSite()));
    },
  };

  /** Some sites serve their pages only with the cookie that their start page sets, and a stored page sets none. */
  private async renewCookies(startUrl: string): Promise<void> {
    const { earlier, spec } = this.loaded;
    if (!earlier?.isContinued || !(await earlier.reader.load<SiteState>("site"))?.setsCookies) return;
    try {
      const [, response] = await resolveStart(this.client, this.robots, startUrl, "GET", spec.options.maxRedirects);
      response?.close();
    } catch (error) {
      // If the site is down, the crawl's own requests will show that.
      if (!(error instanceof Problem)) throw error;
    }
  }

  private throwIfNoPages(): void {
    const { urls, checkpoint, platform } = this.parts;
    const takesAnyAnswer = this.source.isList && !checkpoint.isLean;
    for (let id = 0; id < urls.size; id++)
      if (isPage(urls.state(id)) || (takesAnyAnswer && urls.status(id) > 0)) return;
    let id = checkpoint.startId;
    // Where the start only fixed the scope, the first listed URL stands for the rest.
    if (this.source.whyEmpty && urls.state(id) === "not-followed") {
      if (urls.size === 1) throw this.source.whyEmpty(urls.url(id), this.loaded.site);
      id++;
    }
    throw whyNoPage(urls, id, this.loaded.spec.options.maxRedirects, platform);
  }

  /** A view that a limit left in the queue would have been skipped anyway, and does not make the crawl partial. */
  private skipSampled(): void {
    const { urls } = this.frontier;
    for (let id = 0; id < urls.size; id++) if (urls.state(id) === "queued") this.frontier.skipIfSampled(id);
  }

  /** Lists each URL that a limit left in the queue as skipped for that limit. */
  private skipQueued(): void {
    const { urls, queues } = this.frontier;
    const pageLimit =
      this.parts.checkpoint.counted >= this.loaded.spec.options.maxPages ? "max-pages" : "max-host-pages";
    for (let id = 0; id < urls.size; id++)
      if (urls.state(id) === "queued")
        this.frontier.skip(id, { state: queues.isCheck(id) ? "not-checked" : pageLimit });
  }

  private async earlierChecks(): Promise<SiteChecks | null> {
    const { earlier } = this.loaded;
    return earlier?.isContinued && !earlier.brokeOff ? earlier.reader.load<SiteChecks>("checks") : null;
  }

  private checkSite(): Promise<SiteChecks> {
    const { options } = this.loaded.spec;
    const startUrl = this.frontier.urls.url(this.parts.checkpoint.startId);
    const alsoHost = options.checkHosts ? withoutWww(startUrl) : null;
    const request = siteCheckRequester(this.client, this.robots, this.frontier.scope, alsoHost);
    return runSiteChecks({ startUrl, options, request });
  }

  /** Ends the requests under way, and lets go of the browser. */
  abort(): void {
    this.client.abort();
    this.renderer.close();
  }

  /** Stages the end of fetching: the last state, and the deletion of the credentials. The caller commits it. */
  close(): void {
    const { writer, store, checkpoint } = this.parts;
    this.abort();
    this.saveState();
    writer.beforeCommit.delete(this.saveState);
    const { options } = this.loaded.spec;
    store.endFetching(hasCredentials(options) || options.proxy !== undefined);
    Object.assign(checkpoint, { stage: "rank", credentials: undefined, waits: [], hostPages: {} });
  }
}
