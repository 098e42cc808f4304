import { DurableObject } from "cloudflare:workers";
import type { CrawlStatus, Started } from "../model/api";
import type { OptionChanges, ProjectChange } from "../model/projects";
import type { ProjectEnv } from "../projects/env";
import type { Saved } from "../projects/save";
import { Watch } from "../projects/watch";
import { BackgroundTasks } from "./background-tasks";

/** One project. It keeps only its id and its alarm; the rest is in D1. Callers have checked access. */
export class Project extends DurableObject<ProjectEnv> {
  private readonly watch: Watch = new Watch(this.env, this.ctx.storage, new BackgroundTasks());

  override alarm(): Promise<void> {
    return this.watch.alarm();
  }

  create(id: string, user: string, project: ProjectChange): Promise<Saved> {
    return this.watch.save(id, user, project);
  }

  update(id: string, change: ProjectChange): Promise<Saved> {
    return this.watch.save(id, null, change);
  }

  run(id: string, changes: OptionChanges): Promise<Started> {
    return this.watch.run(id, changes);
  }

  delete(id: string): Promise<void> {
    return this.watch.delete(id);
  }

  /** Deletes a user's crawls that belong to no project. `id` is a new one. */
  deleteCrawlsOf(id: string, user: string): Promise<void> {
    return this.watch.deleteCrawlsOf(id, user);
  }

  /** Derives the alarm again, as is needed after the database was restored. */
  wake(id: string): Promise<void> {
    return this.watch.wake(id);
  }

  /** A crawl's alarm calls this whenever one of the project's crawls has stopped, until the call succeeds. */
  crawlStopped(id: string): Promise<void> {
    return this.watch.wake(id);
  }

  /** Posts the alert for a pause that D1 would not store. It writes nothing, and is false until the webhook takes it. */
  crawlStalled(id: string, run: string, reason: NonNullable<CrawlStatus["reason"]>): Promise<boolean> {
    return this.watch.postStall(id, run, reason);
  }
}
