import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** A process id with its start time, since the system reuses ids. */
export interface ProcessId {
  pid: number;
  started: string | null;
}

function startOf(pid: number): string | null {
  try {
    if (process.platform === "win32") return String(process.kill(pid, 0));
    if (process.platform !== "linux") {
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env: { TZ: "UTC" } });
    }
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const hasEnded = fields[0] === "Z" && fields[17] === "1";
    return hasEnded ? null : `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${fields[19]}`;
  } catch {
    return null;
  }
}

export const identify = (pid: number): ProcessId => ({ pid, started: startOf(pid) });

export const isRunning = ({ pid, started }: ProcessId): boolean => started !== null && startOf(pid) === started;
