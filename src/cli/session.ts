import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import envPaths from "env-paths";
import { type Grant, grantFor } from "../local/grant";
import type { Holder } from "../local/lock";
import { type Runtime, type RuntimeOptions, startRuntime } from "../local/runtime";
import { Problem } from "../model/problem";
import { typedUrl } from "../web/url";
import { type Client, createClient, Disconnected } from "./client";
import { causeOf } from "./exit";
import { note, say } from "./terminal";

export interface Session {
  client: Client;
  /** Set where the command started a workerd of its own, which ends with it. */
  own: { folder: string; grant: Grant; token: string } | null;
}

export interface Needs {
  /** The URLs that the user typed. Those that are private are the only private ones that can be reached. */
  starts?: string[];
  /** Nothing is to be kept, so the data folder is left alone. */
  temporary?: boolean;
}

export const dataFolder = (command: Command): string =>
  resolve(command.optsWithGlobals().data || process.env.SITEWALK_DATA || envPaths("sitewalk", { suffix: "" }).data);

function remoteServer(command: Command): string | null {
  const { data, server = data ? undefined : process.env.SITEWALK_SERVER || undefined } = command.optsWithGlobals();
  if (server === undefined) return null;
  if (data) throw new Problem("invalid", "Give either --data or --server, not both.");
  const url = typedUrl(server);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "sitewalk-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export const sayLog = (text: string): void => say(...text.trimEnd().split("\n"));

/** Starts workerd on a folder, after any one-shot command that has it. A server that has it is returned instead. */
export async function startOrFind(options: RuntimeOptions): Promise<Runtime | Holder> {
  for (let tries = 1; ; tries++) {
    const result = await startRuntime(options).catch((error: NodeJS.ErrnoException) => {
      if (error.syscall !== "mkdir") throw error;
      throw new Problem("invalid", `Cannot make the data folder ${options.folder}: ${causeOf(error)}.`);
    });
    if (!("parent" in result) || result.url) return result;
    if (tries === 20) {
      note(
        `Waiting for another sitewalk (process ${result.parent.pid}) to finish with ${options.folder}.`,
        "To run commands side by side, keep `sitewalk serve` running, or give each its own --data.",
      );
    }
    await sleep(50);
  }
}

/** Runs a command's work against the instance that its flags name: a remote one, a running server, or its own. */
export async function withSession<T>(
  command: Command,
  needs: Needs,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const server = remoteServer(command);
  if (server) return work({ client: createClient(server, process.env.SITEWALK_TOKEN?.trim()), own: null });
  return withLocalSession(needs.temporary ? temporaryFolder() : dataFolder(command), needs.starts ?? [], work);
}

export async function withLocalSession<T>(
  folder: string,
  starts: string[],
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const grant = await grantFor(starts);
  const log = process.env.SITEWALK_DEBUG ? sayLog : (text: string) => keepLog(folder, text);
  const runtime = await startOrFind({ folder, mode: "once", grant, log });
  const client = createClient(runtime.url!, runtime.token);
  if ("parent" in runtime) {
    return work({ client, own: null }).catch((error) => {
      if (error?.code !== "private-address" || !grant.cidrs.length) throw error;
      const advice = `The command went to the server that has ${folder}: restart that with --allow-private ${grant.cidrs[0]}, or use another --data.`;
      throw new Problem("private-address", `${error.message} ${advice}`);
    });
  }
  try {
    return await work({ client, own: { folder, grant, token: runtime.token } });
  } catch (error) {
    const crash = error instanceof Disconnected && (await Promise.race([runtime.ended, sleep(200)]));
    throw crash || error;
  } finally {
    await runtime.stop();
  }
}

function keepLog(folder: string, text: string): void {
  try {
    appendFileSync(join(folder, "workerd.log"), text, { mode: 0o600 });
  } catch {
    // A full disk is the crawl's to report, with a way to resume.
  }
}
