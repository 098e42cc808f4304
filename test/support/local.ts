// Runs the built CLI, so `npm run build` must have run; `npm test` does that.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { until } from "./until";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

const root = mkdtempSync(join(tmpdir(), "sitewalk-test-"));
const running = new Set<{ stop(): Promise<unknown> }>();
afterAll(async () => {
  await Promise.all([...running].map((command) => command.stop()));
  rmSync(root, { recursive: true, force: true });
});

export const scratch = () => mkdtempSync(join(root, "t"));

export { until };

export interface Place {
  /** The working directory. The data folder is `data` inside it. */
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
}

/** Starts a command that can reach nothing but loopback. */
export function start(args: string[], { cwd, env, input }: Place) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SITEWALK_|npm_)/.test(name));
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), SITEWALK_OUTBOUND: "loopback", SITEWALK_DATA: join(cwd, "data"), ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => {
      running.delete(command);
      resolve({ code, ...output });
    }),
  );
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return done;
  };
  /** The crawl may make its first requests before the command has heard that it has started. */
  const crawlStarted = () => until(() => crawlId(output.stderr));
  const command = { child, output, done, stop, crawlStarted };
  running.add(command);
  return command;
}

/** Runs a command to its end. */
export const sitewalk = (args: string[], place: Place = { cwd: scratch() }) => start(args, place).done;

export const crawlId = (stderr: string) => /^Crawl (\S+)$/m.exec(stderr)?.[1] as string;

/** Starts `sitewalk serve` on a free port. It is stopped after the file's last test at the latest. */
export async function startServer(args = ["--allow-private", "127.0.0.0/8"], place: Place = { cwd: scratch() }) {
  const command = start(["serve", "--port", "0", ...args], place);
  const [, url, token] = await until(() => {
    if (command.child.exitCode !== null) throw new Error(command.output.stderr);
    return /(http:\S+)\/#token=(\S+)\n/.exec(command.output.stdout);
  });
  /** Calls the API as the owner, by POST when there is a body. */
  const api = (path: string, body?: object, method = body ? "POST" : "GET") =>
    fetch(url + path, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
  return { ...command, url: url!, token: token!, cwd: place.cwd, api };
}
