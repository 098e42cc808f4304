export type { AuditSummary } from "./schemas/audit";
export type { CrawlState, CrawlStatus, Phase, ProbeReport, Progress, Started } from "./schemas/crawls";
export type { Why } from "./schemas/pages";

/** Whether a crawl is still to be worked on. A paused crawl is not: it waits for its user. */
export const isActive = ({ state }: { state: string }): boolean => state === "queued" || state === "running";
