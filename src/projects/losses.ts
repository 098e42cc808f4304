import { HOW_TO_CONFIRM } from "../model/confirmation";
import { describeCredentials } from "../model/credentials";
import { Problem } from "../model/problem";
import { PROJECT_LIMITS, type ProjectChange } from "../model/projects";
import { counted } from "../model/wording";
import type { ProjectRow } from "../store/projects";
import { surplusRuns } from "../store/projects-runs";
import type { Merged } from "./options";

/** More than a project can have, counting its extra runs. */
const EVERY_RUN = 3 * PROJECT_LIMITS.keepRuns;

async function runsLost(db: D1Database, { id, keep_runs }: ProjectRow, keep: number): Promise<number> {
  if (keep >= keep_runs) return 0;
  const alreadyDue = await surplusRuns(db, id, keep_runs, EVERY_RUN);
  return (await surplusRuns(db, id, keep, EVERY_RUN)).length - alreadyDue.length;
}

/** Refuses a change that would delete runs or drop saved credentials, unless the caller has confirmed it. */
export async function refuseLosses(
  db: D1Database,
  project: ProjectRow,
  { keepRuns = project.keep_runs, confirm }: ProjectChange,
  { seed, dropped }: Merged,
): Promise<void> {
  if (confirm) return;
  const losses: string[] = [];
  const runs = await runsLost(db, project, keepRuns);
  if (runs > 0) losses.push(`Keeping ${counted(keepRuns, "run")} deletes ${counted(runs, "older run")} for good.`);
  const credentials = new Intl.ListFormat("en-GB").format(describeCredentials(dropped));
  if (credentials) {
    const [from, to] = [project.url, seed.options.url].map((url) => new URL(url).origin);
    losses.push(`Moving to ${to} drops ${credentials}, saved for ${from}.`);
  }
  if (losses.length) throw new Problem("unconfirmed", `${losses.join(" ")} ${HOW_TO_CONFIRM}`);
}
