import type { CrawlOptions } from "../model/options";
import { isUnvisited } from "../model/urls";
import type { Checkpoint } from "./checkpoint";
import type { FetchResult } from "./fetch-result";
import type { Host } from "./hosts/host";

/** Which limit a visit counts towards. */
export type Limit = "pages" | "checks";

type HostCounts = Pick<Host, "pages" | "pagesUnderWay">;

/**
 * Holds a crawl to `maxPages` and `maxHostPages`. A visit takes its place before it starts, so requests that overlap
 * cannot go past a limit. It gives that place back if it turns out not to count, as a redirect does.
 */
export class Limits {
  private readonly underWay = { pages: 0, checks: 0 };

  constructor(
    private readonly options: Pick<CrawlOptions, "maxPages" | "maxHostPages">,
    private readonly counts: Pick<Checkpoint, "counted" | "checks" | "detours">,
    private readonly countsOf: (host: string) => HostCounts,
    /** Otherwise as many files and outside links are checked as there may be pages. */
    private readonly hasUnlimitedChecks: boolean,
  ) {}

  hasRoom(limit: Limit, host: string): boolean {
    const { maxPages, maxHostPages } = this.options;
    if (limit === "checks") return this.hasUnlimitedChecks || this.counts.checks + this.underWay.checks < maxPages;
    if (this.counts.counted + this.underWay.pages >= maxPages) return false;
    if (!maxHostPages) return true;
    const { pages, pagesUnderWay } = this.countsOf(host);
    return pages + pagesUnderWay < maxHostPages;
  }

  begin(limit: Limit, host: string): void {
    this.changeUnderWay(limit, host, 1);
  }

  /** Ends a visit, and returns whether it used its place up. `result` is null if the result was thrown away. */
  end(limit: Limit, host: string, result: FetchResult | null): boolean {
    const { counts, options } = this;
    this.changeUnderWay(limit, host, -1);
    if (!result || (result.kind === "no-page" && isUnvisited(result.state))) return false;
    if (limit === "checks") {
      counts.checks++;
      return true;
    }
    // Redirects and aliases are free only up to a point, or a site of endless redirects would never reach the limit.
    if ((result.kind === "redirect" || result.kind === "alias") && counts.detours < options.maxPages * 3 + 20) {
      counts.detours++;
      return false;
    }
    counts.counted++;
    if (options.maxHostPages) this.countsOf(host).pages++;
    return true;
  }

  private changeUnderWay(limit: Limit, host: string, by: number): void {
    this.underWay[limit] += by;
    if (limit === "pages" && this.options.maxHostPages) this.countsOf(host).pagesUnderWay += by;
  }
}
