import type { Command } from "commander";
import type { CrawlStatus, Started } from "../model/api";
import type { Severity } from "../model/audit";
import { Problem, type ProblemCode } from "../model/problem";
import { grouped } from "../model/wording";
import { crawlPath } from "./client";
import { EXIT } from "./exit";
import { folderTargets, type OutputFlags, storedExporter, type Target, writeTargets } from "./exports";
import { inFlagTerms } from "./flags";
import { follow, isActive } from "./follow";
import { gate } from "./gate";
import { catchSignal } from "./interrupt";
import { newFolder } from "./output";
import { rememberGrant } from "./remembered";
import type { Session } from "./session";
import { summaryLines } from "./summary";
import { note, say } from "./terminal";
import { commandLine } from "./wording";

export interface RunFlags extends OutputFlags {
  failOn?: Severity;
}

/** Starts a crawl, and passes on what the server changed or wants known. */
export async function startCrawl(session: Session, options: object, path = "/api/crawls"): Promise<string> {
  const { id, clamped, notices } = await session.client.send<Started>("POST", path, options);
  rememberGrant(session, id);
  say(...[...clamped, ...notices].map(inFlagTerms));
  note(`Crawl ${id}`);
  return id;
}

export const failureOf = ({ reason }: CrawlStatus): Problem =>
  new Problem(reason!.code as ProblemCode, reason!.message);

function resumeLine(command: Command, id: string): string {
  const { format, output, all, failOn } = command.opts<RunFlags>();
  const flags = [
    format && ["--format", format],
    output && ["-o", output],
    all && ["--all"],
    failOn && ["--fail-on", failOn],
  ];
  return `To carry on: ${commandLine(command, "resume", id, ...flags.flatMap((flag) => flag || []))}`;
}

/** Follows a crawl to its end. Null, with the exit code set, where it was paused; Ctrl-C does that. */
export async function awaitCrawl(command: Command, session: Session, id: string): Promise<CrawlStatus | null> {
  const interrupt = catchSignal();
  const watching = new AbortController();
  try {
    let status = await Promise.race([follow(session, id, watching.signal), interrupt.caught]);
    if (typeof status === "number") {
      process.exitCode = status;
      watching.abort();
      status = await pause(session, id);
      say(`Paused after ${grouped(status.progress.crawled)} fetched.`, resumeLine(command, id));
      return null;
    }
    if (status.state === "failed") throw failureOf(status);
    if (status.state !== "paused") return status;
    process.exitCode = EXIT.stopped;
    say(status.reason?.message ?? "The crawl was paused.", resumeLine(command, id));
    return null;
  } catch (error) {
    if ((error as Problem).code === "unavailable") say(resumeLine(command, id));
    throw error;
  } finally {
    interrupt.release();
  }
}

async function pause({ client }: Session, id: string): Promise<CrawlStatus> {
  const refusal = await client.send("POST", crawlPath(id, "/pause")).catch((error) => error);
  const status = await client.get<CrawlStatus>(crawlPath(id));
  // It may have ended by itself just now, and then there is nothing to pause.
  if (refusal instanceof Error && isActive(status)) throw refusal;
  return status;
}

/** Follows a crawl, sums it up and writes it: to the targets, or else to a new folder named after the host. */
export async function finishCrawl(
  command: Command,
  session: Session,
  id: string,
  targets: Target[] | null,
): Promise<void> {
  const status = await awaitCrawl(command, session, id);
  if (status?.state === "cancelled") {
    say("The crawl was cancelled.");
    process.exitCode = EXIT.stopped;
  }
  if (!status?.summary) return;
  const { all, failOn } = command.opts<RunFlags>();
  const host = new URL(status.url).host.replace(/[^\w.-]+/g, "_").replace(/^[._-]+/, "");
  try {
    await writeTargets(targets ?? folderTargets(newFolder(host)), storedExporter(session.client, id, all));
  } catch (error) {
    say(`The crawl is stored. To export it: ${commandLine(command, "export", id, "-o", "FILE")}`);
    throw error;
  } finally {
    note("", ...summaryLines(status));
  }
  if (status.state === "complete") gate(failOn, (severity) => status.audit?.bySeverity[severity]);
}
