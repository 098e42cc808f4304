import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import type { Readable } from "node:stream";
import { Problem } from "../model/problem";
import { setting } from "../model/settings";

export interface Workerd {
  pid: number | undefined;
  /** The port that it listens on. */
  listening: Promise<number>;
  /** Resolves when workerd has ended: to null after `stop`, and otherwise to the reason. */
  ended: Promise<Problem | null>;
  stop(): Promise<void>;
}

export class AddressInUse extends Problem {}

const DRAIN_MS = 1000;

/** The binary is in an optional package of its own, so it is there even where install scripts are not run. */
function findBinary(): string {
  try {
    return createRequire(import.meta.url)("workerd").default;
  } catch {
    throw new Problem(
      "unavailable",
      `workerd is not installed for ${process.platform} ${process.arch}. It needs a 64-bit system and an install that keeps optional dependencies; elsewhere, use --server.`,
    );
  }
}

/** Says why workerd ended, from the last that it printed. */
export function explainExit(output: string, address: string): Problem {
  if (/Address already in use/i.test(output))
    return new AddressInUse("unavailable", `${address} is in use; choose another with --port.`);
  const known: [RegExp, string][] = [
    [
      /MmapAligned|tcmalloc/i,
      "workerd cannot run on this kernel, whose addresses have only 39 bits. On a Raspberry Pi 5, remove kernel=kernel8.img from /boot/firmware/config.txt and reboot; elsewhere, use a kernel with 48 bits, or --server.",
    ],
    [
      /GLIBC_|spawn .*ENOENT/,
      "workerd needs glibc 2.35 or newer (Debian 12, Ubuntu 22.04, Raspberry Pi OS Bookworm). Upgrade the system, or use --server.",
    ],
    [/bind.*Permission denied/is, `Listening on ${address} is not permitted; choose a --port above 1023.`],
    [/assign requested address|getaddrinfo|DNS lookup failed/i, `${address} is not this machine's; check --host.`],
  ];
  const last = output
    .split("\n")
    .filter((line) => line.trim() && !/^(stack:|\s+at )/.test(line))
    .slice(-2);
  const message = known.find(([pattern]) => pattern.test(output))?.[1];
  return new Problem("unavailable", message ?? `workerd stopped: ${last.join(" ").slice(0, 400)}`);
}

export function spawnWorkerd(
  args: string[],
  env: NodeJS.ProcessEnv,
  address: string,
  log: (text: string) => void,
): Workerd {
  const child = spawn(findBinary(), ["serve", "--experimental", "--control-fd=3", ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    // In its own process group, workerd does not get Ctrl-C, so it can still record that the crawl is paused.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  let output = "";
  let isListening = false;
  let isStopping = false;
  for (const stream of [child.stdout!, child.stderr!]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-8000);
      // Output from before workerd listens is not logged, since `explainExit` reports a failure to start.
      if (isListening || setting(env, "SITEWALK_DEBUG")) log(text);
    });
  }
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = new Promise<Problem | null>((resolve) => {
    child.once("error", (error) => resolve(explainExit(error.message, address)));
    child.once("close", (code, signal) => {
      process.off("exit", kill);
      resolve(isStopping ? null : explainExit(`${output}\n(${signal ?? `exit code ${code}`})`, address));
    });
  });
  const listening = new Promise<number>((resolve, reject) => {
    (child.stdio[3] as Readable).on("data", (event) => {
      const port = /"port":\s*(\d+)/.exec(String(event));
      if (!port) return;
      isListening = true;
      resolve(Number(port[1]));
    });
    void ended.then(reject);
  });
  return {
    pid: child.pid,
    listening,
    ended,
    async stop() {
      isStopping = true;
      child.kill("SIGTERM");
      // workerd waits for open requests before it exits. Every commit is already durable, so it is safe to kill it.
      const timer = setTimeout(kill, DRAIN_MS);
      await ended;
      clearTimeout(timer);
    },
  };
}
