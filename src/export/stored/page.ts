export { type FinishedCrawl, firstRedirects } from "../../tables/crawl";
export { otherUrl } from "../../tables/other-urls";
