import { Network } from "../crawl/network";
import type { Frozen } from "../crawl/options";
import type { Started } from "../model/api";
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

/** How soon a one-shot local session looks at a due schedule again, so that a server finds the alarm set. */
const LOOK_AGAIN_MS = 3000;
/** A run that stops wakes the project, but one that is deleted does not. */
const BUSY_MS = 60_000;

async function runAtWork(env: ProjectEnv, project: ProjectRow): Promise<string | undefined> {
  const runs = (await openRuns(env.DB, project.id)).map((row) => runView(row, env));
  return runs.find(({ state }) => state === "queued" || state === "running")?.id;
}

async function seedOf(env: ProjectEnv, project: ProjectRow, changes: OptionChanges): Promise<Frozen> {
  const { seed } = await mergeOptions(env.DB, project.user, project, changes);
  const frozen = { pagesFrozen: Boolean(project.pages_frozen), dictionaryFrozen: Boolean(project.dictionary_frozen) };
  const notices = [...seed.notices, ...frozenNotices(frozen, seed.options.words)];
  return Object.assign(seed, { frozen, notices });
}

/** False where a crash left half a crawl under this id, which its object is still clearing away. */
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
  new Network(env, { hasToken: true }).check(seed.options.url);
  const busy = await runAtWork(env, project);
  if (busy) throw new Problem("conflict", `Run ${busy} of this project is still at work; wait for it, or cancel it.`);
  const id = newId();
  await RUNS.insert(env.DB, { id, project: project.id, scheduled: 0, extra: Number(isExtra(changes)) }).run();
  await launch(env, project, id, seed);
  return { id, crawlsRemaining: null, clamped: seed.clamped, notices: seed.notices };
}

/** Starts the scheduled runs that have a row and no crawl. Returns whether none is left. */
async function launchWaiting(env: ProjectEnv, project: ProjectRow): Promise<boolean> {
  for (const { id, scheduled } of await unstartedRuns(env.DB, project.id)) {
    if (await markStarted(env, id)) continue;
    // Whoever asked for this one was told that it failed.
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
 * Starts a run if one is due, and returns when to look again. The run's row and the next time are one write, and the
 * crawl is started from that row, so a crash neither loses a run nor doubles it.
 */
export async function keepSchedule(env: ProjectEnv, project: ProjectRow): Promise<number | null> {
  const { id, schedule, next_run_at: due } = project;
  if (!(await launchWaiting(env, project))) return Date.now() + LOOK_AGAIN_MS;
  if (!schedule || due === null || due > Date.now()) return due;
  if (env.SITEWALK_LOCAL === "once") return Date.now() + LOOK_AGAIN_MS;
  if (await runAtWork(env, project)) return Date.now() + BUSY_MS;
  const next = await nextRun(schedule, Date.now());
  await env.DB.batch([
    guardTurn(env.DB, id, due),
    RUNS.insert(env.DB, { id: newId(), project: id, scheduled: 1, extra: 0 }),
    PROJECTS.update(env.DB, { id }, { next_run_at: next }),
  ]);
  return (await launchWaiting(env, project)) ? next : Date.now() + LOOK_AGAIN_MS;
}
