import { checkProxy, Network } from "../crawl/network";
import type { Frozen } from "../crawl/options";
import type { Started } from "../model/api";
import { isActive } from "../model/api";
import { newId } from "../model/id";
import { Problem } from "../model/problem";
import { isExtra, type OptionChanges } from "../model/projects";
import { frozenNotices } from "../model/word-counts";
import { findCrawl } from "../store/crawls";
import { PROJECTS, type ProjectRow } from "../store/projects";
import { deleteRun, guardTurn, openRuns, RUNS, unstartedRuns } from "../store/projects-runs";
import { findWatch } from "../store/watches";
import type { ProjectEnv } from "./env";
import { mergeOptions } from "./options";
import { nextRun } from "./schedule";
import { failure, reportTrouble } from "./troubles";
import { runView } from "./views";

/**
 * A one-shot command starts no scheduled run. It sets the alarm this far ahead, so that a later server finds it set.
 */
const LOOK_AGAIN_MS = 3000;
/**
 * How often to check on a run that delays the next. A run that ends wakes the project, but one that is deleted does
 * not.
 */
const BUSY_MS = 60_000;

async function activeRunId(env: ProjectEnv, project: ProjectRow): Promise<string | undefined> {
  const runs = (await openRuns(env.DB, project.id)).map((row) => runView(row, env));
  return runs.find(isActive)?.id;
}

async function seedOf(env: ProjectEnv, project: ProjectRow, changes: OptionChanges): Promise<Frozen> {
  const { seed } = await mergeOptions(env.DB, project.user, project, changes);
  const frozen = { pagesFrozen: Boolean(project.pages_frozen), dictionaryFrozen: Boolean(project.dictionary_frozen) };
  const notices = [...seed.notices, ...frozenNotices(frozen, seed.options.words)];
  return Object.assign(seed, { frozen, notices });
}

/** Starts a run's crawl. Returns false if a crash left part of a crawl under this id, which is still being deleted. */
async function launch(
  env: ProjectEnv,
  project: ProjectRow,
  id: string,
  { clamped: _, ...seed }: Frozen,
): Promise<boolean> {
  await env.CRAWL.getByName(id).start({ ...seed, id, user: project.user, project: project.id, keepMs: null });
  return markStarted(env, id);
}

async function markStarted({ DB }: ProjectEnv, id: string): Promise<boolean> {
  const crawl = await findCrawl(DB, id);
  if (!crawl || crawl.state === "deleting") return false;
  await RUNS.update(DB, { id }, { started: 1 }).run();
  return true;
}

/** Starts a run on request. */
export async function startRun(env: ProjectEnv, project: ProjectRow, changes: OptionChanges): Promise<Started> {
  const seed = await seedOf(env, project, changes);
  checkProxy(env, project.user, seed.options.proxy);
  new Network(env, { hasToken: true }).check(seed.options.url);
  const busy = await activeRunId(env, project);
  if (busy) throw new Problem("conflict", `Run ${busy} of this project is still at work; wait for it, or cancel it.`);
  const id = newId();
  await RUNS.insert(env.DB, { id, project: project.id, scheduled: 0, extra: Number(isExtra(changes)) }).run();
  await launch(env, project, id, seed);
  return { id, crawlsRemaining: null, clamped: seed.clamped, notices: seed.notices };
}

/** Starts the scheduled runs that have a row but no crawl yet. Returns true if none is left waiting. */
async function launchWaiting(env: ProjectEnv, project: ProjectRow): Promise<boolean> {
  for (const { id, scheduled } of await unstartedRuns(env.DB, project.id)) {
    if (await markStarted(env, id)) continue;
    // A run that was requested by hand is dropped, since its caller has already been given an error.
    if (!scheduled) await deleteRun(env.DB, id).run();
    else if (env.SITEWALK_LOCAL === "once") return false;
    else {
      const seed = await seedOf(env, project, {}).catch(
        (error: unknown) => Problem.from(error) ?? Promise.reject(error),
      );
      if (seed instanceof Problem) {
        const trouble = failure(seed.code, `The run could not start: ${seed.message}`);
        const report = reportTrouble(env.DB, project, await findWatch(env.DB, project.id), null, trouble);
        await env.DB.batch([deleteRun(env.DB, id), ...report]);
      } else if (!(await launch(env, project, id, seed))) return false;
    }
  }
  return true;
}

/**
 * Starts a run if one is due, and returns when to check again. The run's row and the next due time are stored in one
 * write, and the crawl is started from that row. So a crash can neither lose a run nor start it twice.
 */
export async function keepSchedule(env: ProjectEnv, project: ProjectRow): Promise<number | null> {
  const { id, schedule, next_run_at: due } = project;
  if (!(await launchWaiting(env, project))) return Date.now() + LOOK_AGAIN_MS;
  if (!schedule || due === null || due > Date.now()) return due;
  if (env.SITEWALK_LOCAL === "once") return Date.now() + LOOK_AGAIN_MS;
  if (await activeRunId(env, project)) return Date.now() + BUSY_MS;
  const next = await nextRun(schedule, Date.now());
  await env.DB.batch([
    guardTurn(env.DB, id, due),
    RUNS.insert(env.DB, { id: newId(), project: id, scheduled: 1, extra: 0 }),
    PROJECTS.update(env.DB, { id }, { next_run_at: next }),
  ]);
  return (await launchWaiting(env, project)) ? next : Date.now() + LOOK_AGAIN_MS;
}
