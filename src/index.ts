export { app as default } from "./api/app";
export { Crawl } from "./objects/crawl";
export { Follower } from "./objects/follower";
export { Host } from "./objects/host";
export { Project } from "./objects/project";
