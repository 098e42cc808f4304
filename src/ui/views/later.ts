// Every view but the start is in one file, so that opening any of them takes one request for code.
export { Account } from "./account/account";
export { ProjectFrame } from "./project/frame";
export { NewProject } from "./project/new-project";
export { Projects } from "./project/projects";
export { CrawlFrame } from "./run/frame";
export { Crawls } from "./start/crawls";
