import { checkProxy, Network } from "../crawl/network";
import { Problem } from "../model/problem";
import { PROJECT_DEFAULTS, PROJECT_LIMITS, type ProjectChange } from "../model/projects";
import { findProject, insertProject, PROJECTS, type ProjectColumns, type ProjectRow } from "../store/projects";
import { findUser } from "../store/users";
import type { ProjectEnv } from "./env";
import { refuseLosses } from "./losses";
import { type Merged, mergeOptions } from "./options";
import { nextRun, readSchedule } from "./schedule";
import { newWebhook } from "./webhook";

export interface Saved {
  webhookSecret?: string;
  notices: string[];
}

function checkSize(value: unknown, most: number, what: string): void {
  if (new TextEncoder().encode(JSON.stringify(value)).length > most)
    throw new Problem("too-large", `A project's ${what} may take at most ${most / 1000} KB.`);
}

function optionColumns(env: ProjectEnv, before: ProjectRow | null, { given, seed }: Merged): ProjectColumns {
  const { url, urls, auth } = seed.options;
  if (given.words === "discovery")
    throw new Problem(
      "invalid",
      "A word discovery has no audit, so a project cannot save it; give it to one run instead.",
    );
  if (url !== before?.url) new Network(env, { hasToken: true }).check(url);
  const { url: _url, urls: _urls, ...options } = { ...given, ...(auth && { auth }) };
  // Save the mode of a project that has only a list. Otherwise it would follow links, once the list's first URL is its
  // own.
  if (given.url === undefined) options.mode = seed.options.mode;
  checkSize(options, PROJECT_LIMITS.optionBytes, "options");
  checkSize(urls, PROJECT_LIMITS.listBytes, "list of URLs");
  return { url, scheme_guessed: Number(seed.isSchemeGuessed), options, urls, url_count: urls.length };
}

async function scheduleColumns(before: ProjectRow | null, { schedule: typed }: ProjectChange): Promise<ProjectColumns> {
  if (typed === undefined) return {};
  const schedule = typed && readSchedule(typed);
  // Saving the same schedule again must not skip a run that is due.
  if (JSON.stringify(schedule) === JSON.stringify(before?.schedule)) return {};
  return { schedule, next_run_at: schedule && (await nextRun(schedule, Date.now())) };
}

/**
 * Creates a project for `user`, or changes an existing one if `user` is null. Nothing is stored unless all of it is
 * valid.
 */
export async function saveProject(
  env: ProjectEnv,
  id: string,
  user: string | null,
  change: ProjectChange,
): Promise<Saved> {
  const before = user === null ? await findProject(env.DB, id) : null;
  if (user === null && (!before || before.deleting)) throw new Problem("not-found", `There is no project ${id}.`);

  const typed = { ...change.options, url: change.url ?? change.options?.url ?? undefined };
  const merged = await mergeOptions(env.DB, user ?? before!.user, before, typed, change);
  checkProxy(env, user ?? before!.user, merged.seed.options.proxy);
  const options = optionColumns(env, before, merged);
  const typedHook = change.webhook && newWebhook(env, change.webhook);
  const webhook = typedHook && typedHook.url !== before?.webhook?.url ? typedHook : null;
  const columns: ProjectColumns = {
    ...options,
    ...(await scheduleColumns(before, change)),
    ...((webhook || change.webhook === null) && { webhook }),
    name: change.name ?? before?.name ?? new URL(options.url!).host,
    keep_runs: change.keepRuns ?? before?.keep_runs ?? PROJECT_DEFAULTS.keepRuns,
    score_drop: change.scoreDrop ?? before?.score_drop ?? PROJECT_DEFAULTS.scoreDrop,
    pages_frozen: Number(change.pagesFrozen ?? before?.pages_frozen ?? 0),
    dictionary_frozen: Number(change.dictionaryFrozen ?? before?.dictionary_frozen ?? 0),
  };
  try {
    if (before) {
      await refuseLosses(env.DB, before, change, merged);
      await PROJECTS.update(env.DB, { id }, columns).run();
    } else if (!(await insertProject(env.DB, user!, { ...columns, id, created_at: Date.now() }))) {
      if (!(await findUser(env.DB, user!))) throw new Problem("not-found", "The project's user has been deleted.");
      throw new Problem("conflict", `A user may have ${PROJECT_LIMITS.projects} projects; delete one first.`);
    }
  } catch (error) {
    if (!/UNIQUE.*projects\.name/.test(String(error))) throw error;
    throw new Problem("conflict", `You already have a project called "${columns.name}"; choose another name.`);
  }
  return { ...(webhook && { webhookSecret: webhook.secret }), notices: merged.seed.notices };
}
