import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { compareCrawls } from "../audit/compare";
import type { Client } from "../client/client";
import type { Comparison } from "../model/compare";
import { Problem } from "../model/problem";
import type { Project } from "../model/projects";
import { runJob } from "../model/stored";
import { EXIT } from "./exit";
import { inFlagTerms } from "./flags";
import { localTime } from "./project-lines";
import { getProject } from "./projects";
import { openSaved } from "./saved";
import { temporaryFolder, withSession } from "./session";
import { say, tick } from "./terminal";

/** A folder does not count as a file here: `example.com` may be both a crawl's output folder and a project's name. */
const isFile = (typed: string): boolean =>
  typed === "-" || /\.json$|^[.~]*\//i.test(typed) || (existsSync(typed) && !existsSync(`${typed}/.`));

/**
 * Warns if the project's newest run went wrong. An older run is then compared, which may not show the site as it is
 * now.
 */
function checkNewestRun({ name, lastRun, lastComplete }: Project, command: Command): void {
  const fault = lastRun?.trouble ?? (lastRun?.state === "failed" && `The run failed: ${lastRun.reason?.message}`);
  if (!fault) return;
  const time = localTime(lastComplete!.createdAt);
  say(`The newest run of ${name} went wrong, so that of ${time} is compared. ${inFlagTerms(fault)}`);
  if (!command.opts().partial) process.exitCode ||= EXIT.partial;
}

/** A crawl's id as it is, or a project's last complete run. */
async function crawlIdOf(command: Command, client: Client, typed: string): Promise<string> {
  const project = await getProject(client, typed).catch((error) =>
    ["not-found", "unauthorized"].includes(error?.code) ? null : Promise.reject(error),
  );
  if (project && !project.lastComplete) throw new Problem("conflict", `Project ${project.name} has no complete run.`);
  if (project) checkNewestRun(project, command);
  return project?.lastComplete?.id ?? typed.trim();
}

async function compareStored(command: Command, client: Client, typed: [string, string]): Promise<Comparison> {
  const [before, after] = [await crawlIdOf(command, client, typed[0]), await crawlIdOf(command, client, typed[1])];
  const onProgress = (progress: number): void => tick(`Comparing ${Math.floor(progress * 100)}%`);
  return client.awaitJob("GET /api/compare", { query: { before, after } }, { waitMs: 2000, onProgress });
}

async function download(command: Command, client: Client, typed: string): Promise<string> {
  const file = join(temporaryFolder(), "crawl.json");
  const id = await crawlIdOf(command, client, typed);
  await writeFile(file, (await client.download(id, { format: "json", all: true })).body);
  return file;
}

/** Compares two crawls, each a saved JSON export, a crawl's id or a project. Two files need no instance. */
export async function comparisonOf(command: Command, typed: [string, string]): Promise<Comparison> {
  if (typed.every((it) => it === "-")) throw new Problem("invalid", "Only one of the two can be the standard input.");
  if (!typed.some(isFile)) return withSession(command, {}, ({ client }) => compareStored(command, client, typed));
  const sourceOf = async (it: string): ReturnType<typeof openSaved> =>
    openSaved(isFile(it) ? it : await withSession(command, {}, ({ client }) => download(command, client, it)));
  return runJob(compareCrawls(await sourceOf(typed[0]), await sourceOf(typed[1])));
}
