import type { Command } from "commander";
import { poll } from "../../client/poll";
import { Problem } from "../../model/problem";
import type { RunAndAlert } from "../../model/projects";
import { isExtra } from "../../model/projects";
import { EXIT } from "../exit";
import { addOutputFlags, storedExporter, targetsOf, writeTargets } from "../exports";
import { addCrawlFlags } from "../flags";
import { failOnOption, failUnjudged, gate, isUnjudged } from "../gate";
import { alertLines, changesText } from "../project-lines";
import { withProject } from "../projects";
import { awaitCrawl, type RunFlags, startCrawl } from "../run";
import type { Session } from "../session";
import { summaryLines } from "../summary";
import { note, say } from "../terminal";

/**
 * How long to wait for a paused run's alert, which never comes if the database is full. It leaves time to try the
 * webhook.
 */
const PAUSE_WAIT_MS = 15_000;

const isPending = ({ run, alert }: RunAndAlert): boolean =>
  !run.judged || (alert?.delivery?.state === "pending" && alert.delivery.attempts === 0);

/** Waits until the run has been compared and its alert posted once, since a one-shot command's workerd ends with it. */
async function verdict({ client, own }: Session, project: string, id: string, waitMs = Infinity): Promise<RunAndAlert> {
  const until = Date.now() + waitMs;
  const { run, alert } = await poll(() => client.call("GET /api/projects/:id/runs/:run", { id: project, run: id }), {
    again: (answer) => isPending(answer) && Date.now() < until && (own ? 25 : 500),
  });
  if (run.changes) note("", `Since the run before: ${changesText(run.changes)}.`);
  if (alert) say(...alertLines(alert));
  return { run, alert };
}

/** A run that failed, or that a fault has paused, raises an alert too. */
async function awaitAlert(session: Session, project: string, id: string): Promise<void> {
  const status = await session.client.call("GET /api/crawls/:id", { id }).catch(() => null);
  if (status?.state === "failed") await verdict(session, project, id);
  else if (status?.state === "paused" && status.reason?.code !== "paused")
    await verdict(session, project, id, PAUSE_WAIT_MS);
}

export function run(group: Command): void {
  const command = group
    .command("run")
    .summary("Crawl a project now, compare it with the run before, and raise its alerts")
    .description(
      "Crawl a project now, compare it with the run before, and raise its alerts. A crawl option other than --fresh, --delay, --concurrency or --timeout keeps the run out of the history.",
    )
    .argument("<project>", "Its name or id");
  addOutputFlags(command).addOption(failOnOption("Exit with code 4 on a new finding this severe, or worse"));
  const typedOptions = addCrawlFlags(command);

  command.action(async (typed: string, flags: RunFlags) => {
    const targets = targetsOf(flags);
    if (flags.failOn && isExtra(typedOptions()))
      throw new Problem("invalid", "A run with options of its own is not compared, so --fail-on cannot judge it.");
    await withProject(command, typed, async (session, project) => {
      const { client } = session;
      const id = await startCrawl(session, typedOptions(), project.id).catch((error) => {
        if (!session.own || error?.code !== "private-address") throw error;
        throw new Problem(error.code, `${error.message} To allow it here, type it with: sitewalk project set --url.`);
      });
      const status = await awaitCrawl(command, session, id).catch(async (error) => {
        await awaitAlert(session, project.id, id);
        throw error;
      });
      if (!status) return awaitAlert(session, project.id, id);
      note("", ...summaryLines(status));
      const { run, alert } = await verdict(session, project.id, id);
      // The crawl itself ended well, but its pages are another site's, and must not replace this one's files.
      if (run.trouble && run.completeness?.state !== "broken") {
        if (!alert) say(run.trouble);
        process.exitCode = EXIT.site;
        return;
      }
      if (targets) await writeTargets(targets, storedExporter(client, id, flags.all));
      const severities = run.changes?.newSeverities ?? alert?.reasons.map(({ severity }) => severity) ?? [];
      if (flags.failOn && isUnjudged(status)) failUnjudged(flags.failOn);
      else gate(flags.failOn, (severity) => severities.includes(severity));
    });
  });
}
