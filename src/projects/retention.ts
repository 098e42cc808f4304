import { Problem } from "../model/problem";
import { forgetOldAlerts } from "../store/alerts";
import { deleteDictionaryStep } from "../store/dictionary";
import { eraseProject, type ProjectRow, projectCrawlIds } from "../store/projects";
import { forgetGoneRuns, surplusRuns } from "../store/projects-runs";
import { eraseWatch } from "../store/watches";
import type { ProjectEnv } from "./env";

const BATCH = 20;

/** Each crawl's own alarm removes its rows, a few at a time. Returns whether these were the last. */
async function deleteCrawls(env: ProjectEnv, ids: string[]): Promise<boolean> {
  for (const id of ids) {
    await env.CRAWL.getByName(id)
      .delete()
      .catch((error: unknown) => Problem.from(error)?.code === "not-found" || Promise.reject(error));
  }
  return ids.length < BATCH;
}

/** Deletes a batch of what a project no longer keeps. Returns whether that was all. */
export async function tidy(env: ProjectEnv, { id, keep_runs }: ProjectRow): Promise<boolean> {
  const isDone = await deleteCrawls(env, await surplusRuns(env.DB, id, keep_runs, BATCH));
  await env.DB.batch([forgetGoneRuns(env.DB, id), forgetOldAlerts(env.DB, id)]);
  return isDone;
}

/** Deletes a batch of a deleted project's data, and its own row last. Returns whether it is gone. */
export async function eraseStep(env: ProjectEnv, id: string): Promise<boolean> {
  if (!(await deleteCrawls(env, await projectCrawlIds(env.DB, id, BATCH)))) return false;
  if (!(await deleteDictionaryStep(env.DB, id))) return false;
  await eraseWatch(env.DB, id);
  await eraseProject(env.DB, id);
  return true;
}
