import { FetchFailure } from "../web/http";
import { hostOf } from "../web/url";
import { isAudited, noteGaps, STAGES, type Stage } from "./checkpoint";
import { readSitemaps } from "./discovery/sitemaps";
import { plant, plantChecks, whyNoPages } from "./discovery/start";
import { queueWordPress } from "./discovery/wordpress";
import { TIER } from "./frontier/queues";
import { walk } from "./frontier/walk";
import type { Gathering } from "./gathering";
import { findInterruptions } from "./interruptions";
import { runSiteChecks } from "./results/site-checks";

const PROBE_BYTES = 64 * 1024;

async function checkSite(gathering: Gathering): Promise<void> {
  const { client, robots, scope, options, urls, state, row, ledger } = gathering;
  const startUrl = urls.url(state.startId);
  const bare = (url: string): string => hostOf(url).replace(/^www\./, "");
  const checks = await runSiteChecks({
    startUrl,
    options: row.options,
    async request(url, init) {
      const isAllowed = scope.isInternal(url) || (options.checkHosts && bare(url) === bare(startUrl));
      if (!isAllowed || client.closedHosts.has(hostOf(url)) || scope.patternRefusal(url, false)) return null;
      if ((await robots.check(url))?.state === "robots") return null;
      try {
        const exchange = await client.request(url, init);
        const text = await exchange.text(PROBE_BYTES).finally(() => exchange.close());
        if (exchange.status === 429) client.throttle(exchange);
        return { status: exchange.status, headers: exchange.headers, text };
      } catch (error) {
        if (error instanceof FetchFailure) return { status: 0, headers: {}, text: "" };
        throw error;
      }
    },
  });
  ledger.stage(...ledger.chunks.putJson("checks", checks));
}

/** Lists what the limits left in the queue, each with its limit. */
function closeQueues({ urls, state, options, frontier }: Gathering): void {
  for (let id = 0; id < urls.size; id++) {
    if (urls.state(id) !== "queued") continue;
    const isCheck = frontier.queues.isCheck(id);
    frontier.refuse(id, {
      state: isCheck ? "not-checked" : state.counted >= options.maxPages ? "max-pages" : "max-host-pages",
    });
  }
}

const STEPS: Partial<Record<Stage, (gathering: Gathering) => Promise<void>>> = {
  start: plant,

  async links(gathering) {
    await walk(gathering, TIER.linked);
    const problem = gathering.options.mode === "links" && whyNoPages(gathering);
    if (problem) throw problem;
  },

  async sitemaps(gathering) {
    const { options, site, robots, urls, state } = gathering;
    const { mode, ignoreSitemaps } = options;
    // The audit and the sitemaps need robots.txt even where it is not obeyed.
    if (mode === "links") site.robots ??= (await robots.load(urls.written(state.startId))).file;
    gathering.siteChanged();
    if (mode === "wordpress") await queueWordPress(gathering);
    else if (mode === "sitemap" || (mode === "links" && !ignoreSitemaps)) await readSitemaps(gathering);
    plantChecks(gathering);
  },

  async rest(gathering) {
    await walk(gathering, TIER.check);
    const problem = whyNoPages(gathering);
    if (problem) throw problem;
    if (!gathering.state.isLean) noteGaps(gathering.state, ...(await findInterruptions(gathering)));
    closeQueues(gathering);
  },

  async checks(gathering) {
    const { options, state } = gathering;
    const isOneSite = options.mode !== "list" && !options.followHosts && options.urls.length === 0;
    if (isOneSite && isAudited(state, options)) await checkSite(gathering);
  },
};

export const isGathering = (stage: Stage): boolean => stage in STEPS;
export const isWalking = (stage: Stage): boolean => stage === "links" || stage === "rest";

/** Runs the stages that fetch, from wherever the crawl stands. Each can be begun again after a crash. */
export async function gather(gathering: Gathering): Promise<void> {
  const { state } = gathering;
  for (let step = STEPS[state.stage]; step; step = STEPS[state.stage]) {
    await step(gathering);
    state.stage = STAGES[STAGES.indexOf(state.stage) + 1]!;
  }
}
