import type { NewCrawl } from "../crawl/create";
import type { EngineEnv } from "../crawl/env";
import type { MemoryNeed } from "../memory/pool";
import type { Job } from "../model/stored";

/** What a project needs of the Worker's bindings. */
export interface ProjectEnv extends EngineEnv {
  CRAWL: {
    getByName(id: string): {
      start(crawl: NewCrawl): Promise<void>;
      delete(): Promise<void>;
    };
  };
}

/** Runs work that takes more than one alarm. `poll` starts a job unless it is under way, and waits a while for it. */
export interface JobRunner {
  poll<T>(
    key: string,
    need: MemoryNeed,
    waitMs: number,
    start: () => Job<T>,
  ): Promise<{ value: T } | { progress: number }>;
}
