import { Problem } from "../model/problem";
import { forgetOldAlerts } from "../store/alerts";
import { deleteAttachmentsStep } from "../store/attachments";
import { deleteDictionaryStep } from "../store/dictionary";
import { eraseProject, type ProjectRow, projectCrawlIds } from "../store/projects";
import { forgetGoneRuns, surplusRuns } from "../store/projects-runs";
import { eraseWatch } from "../store/watches";
import type { ProjectEnv } from "./env";

const BATCH = 20;

/** Deletes a crawl that may be gone already. */
export async function discardCrawl(env: ProjectEnv, id: string): Promise<void> {
  await env.CRAWL.getByName(id)
    .delete()
    .catch((error: unknown) => Problem.from(error)?.code === "not-found" || Promise.reject(error));
}

/**
 * Starts deleting a batch of crawls; each one's alarm then removes its rows. Returns true if this was the last batch.
 */
async function deleteCrawls(env: ProjectEnv, ids: string[]): Promise<boolean> {
  for (const id of ids) await discardCrawl(env, id);
  return ids.length < BATCH;
}

/** Deletes a batch of the runs and alerts that a project no longer keeps. Returns true if none are left. */
export async function tidy(env: ProjectEnv, { id, keep_runs }: ProjectRow): Promise<boolean> {
  const isDone = await deleteCrawls(env, await surplusRuns(env.DB, id, keep_runs, BATCH));
  await env.DB.batch([forgetGoneRuns(env.DB, id), forgetOldAlerts(env.DB, id)]);
  return isDone;
}

/** Deletes a batch of a deleted project's data, and finally its own row. Returns true once the project is gone. */
export async function eraseStep(env: ProjectEnv, id: string): Promise<boolean> {
  if (!(await deleteCrawls(env, await projectCrawlIds(env.DB, id, BATCH)))) return false;
  if (!(await deleteDictionaryStep(env.DB, id))) return false;
  if (!(await deleteAttachmentsStep(env.DB, id))) return false;
  await eraseWatch(env.DB, id);
  await eraseProject(env.DB, id);
  return true;
}
