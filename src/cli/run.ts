import type { Command } from "commander";
import type { CrawlStatus } from "../model/api";
import { isActive } from "../model/api";
import type { Severity } from "../model/audit";
import { limitToContinueWith } from "../model/continuing";
import type { OptionsInput } from "../model/options";
import { Problem, type ProblemCode } from "../model/problem";
import { counted, duration, grouped } from "../model/wording";
import { checkCompleteness } from "./completeness";
import { checkCredentialsAllowed } from "./credentials";
import { EXIT } from "./exit";
import { type OutputFlags, outputArguments, storedExporter, type Target, targetsOf, writeTargets } from "./exports";
import { inFlagTerms } from "./flags";
import { follow } from "./follow";
import { gateAudit } from "./gate";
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

/** wget's and other tools' delays are in seconds, so a delay of a few milliseconds is probably meant as that. */
function tellPace(delayMs: number): void {
  const rate =
    delayMs <= 1000
      ? `up to ${counted(Math.round(1000 / delayMs), "request")} a second`
      : `a request every ${duration(delayMs)}`;
  const pace = `The delay is ${grouped(delayMs)} ms: ${rate} to each host.`;
  if (delayMs <= 10) say(`${pace} For seconds, write --delay ${delayMs}s.`);
  else note(pace);
}

/** Starts a crawl, or a run of the project with this id, and passes on what the server changed or wants known. */
export async function startCrawl(session: Session, options: OptionsInput, project?: string): Promise<string> {
  const { client } = session;
  checkCredentialsAllowed(client, options);
  const { id, clamped, notices } = await (project
    ? client.call("POST /api/projects/:id/crawls", { id: project, body: options })
    : client.call("POST /api/crawls", { body: options }));
  rememberGrant(session, id);
  say(...[...new Set([...clamped, ...notices])].map(inFlagTerms));
  note(`Crawl ${id}`);
  if (options.delayMs && !clamped.some((sentence) => sentence.startsWith("delayMs"))) tellPace(options.delayMs);
  return id;
}

export const failureOf = ({ reason }: CrawlStatus): Problem =>
  new Problem(reason!.code as ProblemCode, reason!.message);

function resumeArguments(command: Command, id: string): string[] {
  const flags = command.opts<RunFlags & Pick<OptionsInput, "words">>();
  // `resume` takes a .csv of a crawl that counts words to mean the counts, so each file's format is spelled out.
  const files = (flags.words && !flags.format && targetsOf(flags)) || [];
  const spelled = files.some(({ format }) => format === "csv") && {
    format: files.map(({ format }) => format),
    output: files.map(({ path }) => path ?? "-"),
  };
  return [
    "resume",
    id,
    ...outputArguments({ ...flags, ...spelled }),
    ...(flags.failOn ? ["--fail-on", flags.failOn] : []),
  ];
}

/** How to go on with a crawl that has stopped, and how to end it and get the pages that it has. */
function pausedLines(command: Command, id: string, carryOn: string[]): string[] {
  const finish = carryOn.includes("--partial") ? carryOn : [...carryOn, "--partial"];
  return [
    `To carry on: ${commandLine(command, ...carryOn)}`,
    `To stop here and get what it has: ${commandLine(command, "cancel", id)} && ${commandLine(command, ...finish)}`,
  ];
}

/**
 * Follows a crawl to its end, and sets the exit code if it broke off. Returns null if the crawl was paused, as by
 * Ctrl-C. `carryOn` holds the arguments of the command that would resume it.
 */
export async function awaitCrawl(
  command: Command,
  session: Session,
  id: string,
  carryOn = resumeArguments(command, id),
): Promise<CrawlStatus | null> {
  const interrupt = catchSignal();
  const watching = new AbortController();
  try {
    let status = await Promise.race([follow(session, id, watching.signal), interrupt.caught]);
    if (typeof status === "number") {
      process.exitCode = status;
      watching.abort();
      status = await pause(session, id);
      // Pausing a re-audit abandons it, and the status's reason says so.
      if (status.state !== "paused" && status.reason) say(status.reason.message);
      else say(`Paused after ${grouped(status.progress.crawled)} fetched.`, ...pausedLines(command, id, carryOn));
      return null;
    }
    if (status.state === "failed") throw failureOf(status);
    if (status.state !== "paused") return judged(status, command);
    process.exitCode = EXIT.stopped;
    say(status.reason?.message ?? "The crawl was paused.", ...pausedLines(command, id, carryOn));
    return null;
  } catch (error) {
    if ((error as Problem).code === "unavailable") say(pausedLines(command, id, carryOn)[0]!);
    throw error;
  } finally {
    interrupt.release();
  }
}

function judged(status: CrawlStatus, command: Command): CrawlStatus {
  const { partial } = command.opts<RunFlags>();
  // `audit` only reads a crawl that was cancelled earlier, as `export` does.
  const wasStopped = status.state === "cancelled" && command.name() !== "audit";
  if (!status.summary || (wasStopped && !partial)) process.exitCode = EXIT.stopped;
  if (status.summary) checkCompleteness(status.summary.completeness, partial);
  else say("The crawl was cancelled before it had any results.");
  return status;
}

async function pause({ client }: Session, id: string): Promise<CrawlStatus> {
  const refusal = await client.call("POST /api/crawls/:id/pause", { id }).catch((error) => error);
  const status = await client.call("GET /api/crawls/:id", { id });
  // It may have ended by itself just now, and then there is nothing to pause.
  if (refusal instanceof Error && isActive(status)) throw refusal;
  return status;
}

/** The command that continues a finished crawl, where that would find more pages. */
export function furtherLines(command: Command, status: CrawlStatus, hasToken: boolean): string[] {
  const limit = limitToContinueWith(status, hasToken);
  if (limit === null) return [];
  const line = commandLine(command, "resume", status.id, "--max-pages", String(limit));
  return ["", `To crawl further${limit === 0 ? ", up to your cap" : ""}: ${line}`];
}

/** Follows a crawl, sums it up and writes it: to the targets, or else to a new folder named after the host. */
export async function finishCrawl(
  command: Command,
  session: Session,
  id: string,
  targets: Target[] | null,
  wasFinished = false,
): Promise<void> {
  const status = await awaitCrawl(command, session, id);
  if (!status?.summary) return;
  // A crawl that could not be continued goes back to its earlier results, and its reason says why.
  if (status.reason && !wasFinished) {
    process.exitCode = EXIT.stopped;
    return say(inFlagTerms(status.reason.message));
  }
  const { all, failOn, ...flags } = command.opts<RunFlags>();
  const host = new URL(status.url).host.replace(/[^\w.-]+/g, "_").replace(/^[._-]+/, "");
  try {
    const usual = (): Target[] => targetsOf({ ...flags, output: [newFolder(host)] })!;
    await writeTargets(targets ?? usual(), storedExporter(session.client, id, all));
  } catch (error) {
    say(`The crawl is stored. To export it: ${commandLine(command, "export", id, "-o", "FILE")}`);
    throw error;
  } finally {
    note("", ...summaryLines(status), ...furtherLines(command, status, session.client.hasToken));
  }
  if (!process.exitCode) gateAudit(failOn, status);
}
