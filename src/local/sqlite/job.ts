import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { DIST } from "../manifest";
import type { JOBS } from "./index";

type Jobs = typeof JOBS;

/** Runs one of `JOBS` in a child process, which is killed if this process ends. */
export async function runSqliteJob<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  onSpawn?: (pid: number) => void,
): Promise<ReturnType<Jobs[Name]>> {
  const child = spawn(process.execPath, [join(DIST, "sqlite-process.js"), name, ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    // In its own process group, the job does not get Ctrl-C.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  try {
    if (child.pid) onSpawn?.(child.pid);
    const [result, complaint, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (code !== 0) throw new Error(complaint || "SQLite's process was killed");
    return JSON.parse(result);
  } finally {
    kill();
    process.off("exit", kill);
  }
}
