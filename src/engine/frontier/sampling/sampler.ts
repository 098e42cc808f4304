import type { PageFacts } from "../../../model/page";
import { NO_URL } from "../../../model/urls";
import { FIELD } from "../../../store/url-rows";
import type { UrlTable } from "../../../store/url-table";
import type { FetchedPage } from "../../fetch-result";
import { PRIORITY } from "../queues";
import { HomeCopies } from "./home-copies";
import { isIndexUrl, isPageList, isToolUrl } from "./known-names";
import { NofollowScripts } from "./nofollow-scripts";
import { Records, type SamplingState, type Yield } from "./records";
import { type Standing, stricter } from "./standing";
import { Subpages } from "./subpages";
import { ToolPages } from "./tool-pages";
import { companionPattern, nameOf, pairsOf } from "./url-patterns";
import { Views } from "./views";

/**
 * Learns which URLs are views of other pages or tool pages, so that the frontier can let them wait and fetch
 * only a sample. It learns only when a result is recorded, so what it knows never depends on timing.
 */
export class Sampler {
  readonly records: Records;
  private readonly views: Views;
  private readonly toolPages: ToolPages;
  private readonly subpages: Subpages;
  private readonly homeCopies: HomeCopies;
  private readonly nofollowScripts: NofollowScripts;

  constructor(
    private readonly urls: UrlTable,
    state: SamplingState | null,
  ) {
    this.records = new Records(state);
    this.views = new Views(urls, this.records);
    this.homeCopies = new HomeCopies(urls, this.records);
    this.nofollowScripts = new NofollowScripts(urls, this.records);
    this.subpages = new Subpages(urls, this.records);
    this.toolPages = new ToolPages(urls, this.records);
  }

  /** Null for an ordinary page, and for any URL that more than links vouch for. */
  standingOf(id: number): Standing | null {
    const { urls } = this;
    if (urls.origin(id) !== "link" || this.isVouchedFor(id)) return null;
    const url = urls.requestUrl(id);
    if (this.records.size === 0 && !url.includes("?") && !isToolUrl(url)) return null;
    if (this.isIndex(id, url)) return null;
    if (isToolUrl(url)) return this.toolPages.standingOf(id, url);
    return [
      this.views.standingOf(id, url),
      this.toolPages.standingOf(id, url),
      this.subpages.standingOf(id),
      this.homeCopies.standingOf(id, url),
      this.nofollowScripts.standingOf(id, url),
    ].reduce(stricter);
  }

  /** Each page of a wiki may link a copy of the index. The start page's is enough. */
  private isIndex(id: number, url: string): boolean {
    if (isPageList(url)) return true;
    const from = this.urls.from(id);
    if (from === NO_URL || !isIndexUrl(url)) return false;
    return this.urls.get(from, FIELD.userGiven) === 1 || isIndexUrl(this.urls.requestUrl(from));
  }

  private isVouchedFor(id: number): boolean {
    return this.urls.get(id, FIELD.named) === 1 || this.urls.get(id, FIELD.userGiven) === 1;
  }

  needsText(id: number, earlier: Pick<PageFacts, "title" | "h1">): boolean {
    return this.views.needsText(id, this.urls.requestUrl(id), earlier) || this.subpages.needsText(id);
  }

  observeRedirect(id: number, to: string): void {
    this.subpages.observeRedirect(id, to);
  }

  /** Call this before a page's links are enqueued, as what becomes of them depends on it. */
  noteNoindex(id: number, noindex: boolean): void {
    if (noindex && this.urls.get(id, FIELD.userGiven)) this.records.ignoreNoindex();
    this.urls.set(id, FIELD.noindex, Number(noindex && !this.records.ignoresNoindex));
  }

  /** Learns from a page whose links have just been enqueued. Those that were new got the ids from `firstNewId` on. */
  observe(id: number, page: FetchedPage, firstNewId: number): void {
    const { urls } = this;
    const url = urls.requestUrl(id);
    const newIds: number[] = [];
    for (let newId = firstNewId; newId < urls.size; newId++)
      if (urls.state(newId) === "queued" && urls.get(newId, FIELD.priority) !== PRIORITY.check) newIds.push(newId);

    const yieldOf = (ids: number[]): Yield => {
      if (this.isIndex(id, url) || !ids.some((newId) => this.mayBeNewPage(newId, url))) return "nothing";
      return urls.get(id, FIELD.priority) === PRIORITY.suspect ? "new-page" : "early";
    };
    const yielded = (): Yield => yieldOf(newIds);
    const view = this.isVouchedFor(id) || isToolUrl(url) ? null : this.views.observe(id, url, page, yielded);
    if (view) urls.setState(id, page.state, page.response.status, { view });
    else this.views.sketchIfNeeded(id, url, page, newIds);
    this.toolPages.observe(id, url, page, view !== null, yielded);
    this.subpages.observe(id, page, newIds, yieldOf);
    this.homeCopies.observe(id, url, yielded);
    if (!view && !this.isVouchedFor(id)) this.nofollowScripts.observe(id, url, page);
  }

  /** Whether a URL that was just found on a view or a tool page may be a real page, and not more of the same. */
  private mayBeNewPage(id: number, foundOn: string): boolean {
    const url = this.urls.requestUrl(id);
    if (this.toolPages.isInToolNamespace(id, url)) return false;
    const standing = this.standingOf(id);
    if (!standing) return !isToolUrl(url);
    if (standing.status !== "untested" || companionPattern(url, foundOn)) return false;
    // A filter that is added to this view keeps all of its parameters. A link to `?id=7` does not.
    const names = pairsOf(url).map(nameOf);
    return !foundOn.includes("?") || !pairsOf(foundOn).every((pair) => names.includes(nameOf(pair)));
  }
}
