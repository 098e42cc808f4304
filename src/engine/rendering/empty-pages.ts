// What a crawl says of its pages that are empty without JavaScript.
import type { Gap } from "../../model/completeness";
import type { CrawlOptions } from "../../model/options";
import type { DocumentFacts } from "../../model/page";
import { SCRIPT_FAILED } from "../../model/rendering";
import type { UrlDetail, UrlIndex } from "../../model/urls";
import { counted } from "../../model/wording";

const NAMED_PAGES = 3;

type RenderingOptions = Pick<CrawlOptions, "javascript" | "waitMs">;

export const rendersAll = ({ javascript, waitMs }: RenderingOptions): boolean =>
  javascript === "always" || (javascript === "auto" && Boolean(waitMs));

/** A crawl that was told to render every page is not whole if it got no browser, even if no page looks empty. */
export const missingBrowserGaps = (options: RenderingOptions, whyNoBrowser: string | undefined): Gap[] =>
  whyNoBrowser && rendersAll(options)
    ? [{ cause: "javascript", message: `Pages were read without running their scripts. ${whyNoBrowser}` }]
    : [];

/** For a page that stayed empty although it was rendered, the likeliest cause. */
export function detailOfEmptyPage({ shell, rendered }: DocumentFacts): UrlDetail | undefined {
  if (!shell || !rendered) return undefined;
  const [error] = rendered.errors;
  return { note: rendered.failedRequests[0] ?? (error ? SCRIPT_FAILED + error : "Its scripts showed nothing.") };
}

function named(urls: UrlIndex, ids: number[]): string {
  const first = ids.slice(0, NAMED_PAGES).map((id) => urls.url(id));
  return `${first.join(", ")}${ids.length > NAMED_PAGES ? " and others" : ""}`;
}

/** Such a page's text and links are unknown, so the crawl is not whole. */
export function emptyPageGaps(urls: UrlIndex, whyNoBrowser = "The option `javascript` is set to never."): Gap[] {
  const [unrendered, rendered]: [number[], number[]] = [[], []];
  for (let id = 0; id < urls.size; id++)
    if (urls.state(id) === "needs-javascript") (urls.detail(id).note ? rendered : unrendered).push(id);
  const messages = [
    unrendered.length > 0 &&
      `${counted(unrendered.length, "page")} had no content without JavaScript (${named(urls, unrendered)}). ${whyNoBrowser}`,
    rendered.length > 0 &&
      `${counted(rendered.length, "page")} stayed empty in the browser (${named(urls, rendered)}). ${urls.detail(rendered[0]!).note}`,
  ];
  return messages.flatMap((message) => (message ? { cause: "javascript", message } : []));
}
