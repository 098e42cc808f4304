import { keyOf, SEEN } from "../audit/compare/facts";
import { type CompareTable, NO_ROW } from "../audit/compare/table";
import type { Finding } from "../model/audit";
import { hash32 } from "../model/hash";
import type { Sighting, Terms } from "../model/sightings";
import { isUnvisited, NO_URL, type Origin } from "../model/urls";
import type { FinishedCrawl } from "../tables/crawl";

const USER_GIVEN_ORIGINS: Origin[] = ["start", "list", "check"];

export const isSerious = ({ severity }: Finding): boolean => severity === "critical" || severity === "high";

/** A URL key's hash. It has 30 bits, so that V8 can keep it in a set without allocating a number. */
export const keyHash = (key: string): number => hash32(key) >>> 2;

/** A finished run, with the look-ups that alerts need. */
export class SeenRun {
  private readonly serious: Finding[];

  constructor(
    readonly crawl: FinishedCrawl,
    readonly table: CompareTable,
    readonly terms: Terms,
  ) {
    this.serious = crawl.report?.findings.filter(isSerious) ?? [];
  }

  urlOf(key: string): string {
    return key.startsWith("/") ? this.table.origin + key : key;
  }

  seriousFindings(at: number): Finding[] {
    return this.serious.filter(({ rule }) => this.table.fails(at, rule));
  }

  /**
   * A URL's row, if its response shows for certain whether a page is there. After a server error or a timeout it is
   * `NO_ROW`.
   */
  settledRow(id: number): number {
    const { urls } = this.crawl;
    const at = isUnvisited(urls.state(id)) ? NO_ROW : this.table.find(this.keyOf(id));
    return at !== NO_ROW && this.table.seen(at) <= SEEN.noPage ? at : NO_ROW;
  }

  sighting(id: number, at: number): Sighting {
    const { urls } = this.crawl;
    const isAlias = urls.state(id) === "alias";
    const rules = this.seriousFindings(at).map(({ rule }) => rule);
    return {
      key: this.keyOf(id),
      // An alias is stored only because other URLs were found through it. It is "other", so that its page is not
      // counted twice.
      standing: isAlias ? "other" : this.standing(at),
      terms: this.terms,
      ...(urls.from(id) !== NO_URL && { parent: keyHash(this.keyOf(urls.from(id))) }),
      ...(USER_GIVEN_ORIGINS.includes(urls.origin(id)) && { isGiven: true }),
      ...(urls.sitemapEntry(id) && { inSitemap: true }),
      ...(this.table.source.disallows?.(urls.url(id)) && { isDisallowed: true }),
      ...(rules.length > 0 && { rules }),
    };
  }

  private keyOf(id: number): string {
    return keyOf(this.crawl.urls.url(id), this.table.origin);
  }

  private standing(at: number): Sighting["standing"] {
    if (this.table.seen(at) !== SEEN.page) return "other";
    const indexability = this.table.indexability(at);
    if (indexability === "indexable") return "indexable";
    const cannotTell = indexability === null || (indexability === "noindex" && this.crawl.summary.whollyNoindex);
    return cannotTell ? "present" : "other";
  }
}
