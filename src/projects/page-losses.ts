import { SEEN, standingOf } from "../audit/compare/facts";
import { Tally } from "../audit/compare/findings";
import { NO_ROW } from "../audit/compare/table";
import type { Sighting } from "../model/sightings";
import { isFailure, NO_URL } from "../model/urls";
import { otherUrl } from "../tables/other-urls";
import { NAMED_PAGES, type NamedPages } from "./alerts";
import { keyHash, type SeenRun } from "./sightings";

/** The refusals, and the temporary redirects that lead to a login form. */
const TURNED_AWAY = [401, 403, 302, 303, 307];

/** Judges each URL of a run against its last sighting. It is shown the sightings in their stored order. */
export class PageLosses {
  readonly lost: NamedPages = { count: 0, items: [] };
  readonly removed: NamedPages = { count: 0, items: [] };
  /** New high and critical findings. */
  readonly findings = new Tally();
  /** By row: its findings were judged here, so the comparison with the baseline must not count them too. */
  readonly isJudged: Uint8Array;
  /** By row: it keeps its earlier sighting. */
  readonly isCarried: Uint8Array;
  /** The site has begun to turn the crawler away from some page because of a new user agent or other credentials. */
  isTurnedAway = false;
  /** The hashes of the URLs that this run did not see. What they led to may be hidden behind them. */
  private readonly unseen = new Set<number>();
  private hasNewFailure = false;

  /** `hasBaseline`: the run of the latest sightings is still stored, and is compared with this one. */
  constructor(
    private readonly run: SeenRun,
    private readonly hasBaseline: boolean,
  ) {
    this.isJudged = new Uint8Array(run.table.size);
    this.isCarried = new Uint8Array(run.table.size);
  }

  /** A first look at each sighting, before any is judged: has a page that worked last time failed now? */
  survey({ key, isMissed }: Sighting): void {
    const { table, crawl } = this.run;
    const at = isMissed ? NO_ROW : table.find(key);
    if (at === NO_ROW || table.seen(at) <= SEEN.noPage) return;
    const id = crawl.urls.find(this.run.urlOf(key));
    this.hasNewFailure ||= id !== NO_URL && crawl.urls.internal(id) && isFailure(crawl.urls.state(id));
  }

  /** Returns the sighting to keep, where this run has no newer one. */
  judge(last: Sighting): Sighting | null {
    const at = this.run.table.find(last.key);
    const kept = at === NO_ROW ? this.judgeAbsent(last) : this.judgeKnown(last, at);
    if (!kept) return null;
    this.unseen.add(keyHash(last.key));
    if (at !== NO_ROW) this.isCarried[at] = 1;
    return { ...kept, isMissed: true };
  }

  /** Frees what was needed only to judge the sightings. */
  finish(): void {
    this.unseen.clear();
  }

  private judgeAbsent(last: Sighting): Sighting | null {
    if (this.mayBeHidden(last)) return last;
    // Its link may have moved to the page that failed, as a post moves to the second page of a blog.
    if (this.hasNewFailure && !last.isSuspect) return { ...last, isSuspect: true };
    if (last.standing !== "other") this.note(this.removed, last);
    return null;
  }

  /** Whether this run could have failed to find a URL that is still there. */
  private mayBeHidden({ parent, isGiven, inSitemap, terms }: Sighting): boolean {
    const { crawl, terms: now } = this.run;
    if (isGiven || terms.discovery !== now.discovery || (parent !== undefined && this.unseen.has(parent))) return true;
    const isLimited = crawl.summary.completeness.gaps.some(({ cause }) => cause === "limit" || cause === "cap");
    // A page beyond a limit may link to it. A sitemap's entries are all known, whatever the limit.
    if (!inSitemap) return isLimited;
    const { sitemaps, sitemapsRead } = crawl.site;
    const isUnread = !sitemapsRead && (isLimited || !sitemaps.some(({ error }) => error));
    return isUnread || now.failedSitemaps.some((file) => !terms.failedSitemaps.includes(file));
  }

  private judgeKnown(last: Sighting, at: number): Sighting | null {
    const { table } = this.run;
    const seen = table.seen(at);
    const findings = this.run.seriousFindings(at);
    const rules = [...new Set([...(last.rules ?? []), ...findings.map(({ rule }) => rule)])];
    const carried: Sighting = { ...last, isSuspect: undefined, rules: rules.length > 0 ? rules : undefined };
    if (this.isDueToOptions(last, at)) {
      this.isJudged[at] = 1;
      this.isTurnedAway ||= !last.isMissed && seen !== SEEN.blocked;
      return carried;
    }
    if (last.isMissed || !this.hasBaseline) this.judgeFindings(last, at);

    const wasPage = last.standing !== "other";
    if (seen === SEEN.page) {
      const now = table.indexability(at);
      if (last.standing === "indexable" && now && now !== "indexable") this.note(this.lost, last, now);
      return null;
    }
    if (seen === SEEN.noPage) {
      if (wasPage) this.note(this.lost, last);
      return null;
    }
    if (seen === SEEN.unreached) return carried;
    // An error or a Disallow is reported, but it does not show the page, which may have changed behind it.
    const told = seen === SEEN.blocked ? "blocked" : "error";
    if (wasPage && last.told !== told) this.note(this.lost, last);
    return { ...carried, told };
  }

  /** Whether a page is out of sight because the crawler now obeys robots.txt, or has another name or other credentials. */
  private isDueToOptions({ standing, isDisallowed, terms }: Sighting, at: number): boolean {
    const { table, terms: now } = this.run;
    if (table.seen(at) === SEEN.blocked) return isDisallowed === true || terms.agent !== now.agent;
    return terms.identity !== now.identity && standing !== "other" && TURNED_AWAY.includes(table.status(at));
  }

  private judgeFindings({ key, rules = [], terms }: Sighting, at: number): void {
    if (this.isJudged[at]) return;
    this.isJudged[at] = 1;
    for (const finding of this.run.seriousFindings(at)) {
      const hadPassed =
        !rules.includes(finding.rule) && terms.rules[finding.rule] === this.run.terms.rules[finding.rule];
      if (hadPassed) this.findings.add(finding, this.run.urlOf(key));
    }
  }

  private note(pages: NamedPages, { key }: Sighting, indexability?: string): void {
    if (pages.count++ >= NAMED_PAGES) return;
    const { crawl, table } = this.run;
    const url = this.run.urlOf(key);
    const id = crawl.urls.find(url);
    const detail = indexability ?? (id === NO_URL ? undefined : standingOf(otherUrl(crawl, id), table.origin));
    pages.items.push({ url, detail });
  }
}
