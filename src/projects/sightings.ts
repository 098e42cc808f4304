import { keyOf, SEEN } from "../audit/compare/facts";
import { type CompareTable, NO_ROW } from "../audit/compare/table";
import type { FinishedCrawl } from "../export/stored/page";
import type { Finding } from "../model/audit";
import { hash32 } from "../model/hash";
import type { Sighting, Terms } from "../model/sightings";
import { isUnvisited, NO_URL, type Origin } from "../model/urls";

const GIVEN: Origin[] = ["start", "list", "check"];

export const isSerious = ({ severity }: Finding): boolean => severity === "critical" || severity === "high";

/** 30 bits, which V8 keeps in a set without boxing. */
export const keyHash = (key: string): number => hash32(key) >>> 2;

/** A finished run, as its alerts read it. */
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

  /** The row of a URL whose answer settles what is there, or `NO_ROW`. An error or a timeout settles nothing. */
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
      // A second spelling is kept only for the URLs that it led to, so that its page is not counted twice.
      standing: isAlias ? "other" : this.standing(at),
      terms: this.terms,
      ...(urls.from(id) !== NO_URL && { parent: keyHash(this.keyOf(urls.from(id))) }),
      ...(GIVEN.includes(urls.origin(id)) && { isGiven: true }),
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
