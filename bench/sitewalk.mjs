// Runs commands for the benchmarks, with Sitewalk limited to loopback.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const inherited = Object.entries(process.env).filter(([name]) => !/^SITEWALK_(SERVER|TOKEN)$|_proxy$/i.test(name));
const env = { ...Object.fromEntries(inherited), SITEWALK_OUTBOUND: "loopback" };

const root = mkdtempSync(join(tmpdir(), "sitewalk-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
export const scratch = () => mkdtempSync(join(root, "run-"));

/** Resolves to a command's output, and its time from start to exit. */
export function run(program, args, goodCodes = [0]) {
  const cwd = scratch();
  const started = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => {
      if (goodCodes.includes(code)) resolve({ ...output, cwd, seconds: (performance.now() - started) / 1000 });
      else reject(new Error(`${program} ${args.join(" ")} ended with ${code}:\n${output.stderr.slice(-2000)}`));
    });
  });
}

export const sitewalk = (...args) => run(process.execPath, [CLI, ...args]);

let wentOverMemory = false;
/** Whether any server's Worker has gone over its memory limit so far. */
export const hasGoneOverMemory = () => wentOverMemory;

/** Starts `sitewalk serve` on a data folder. */
export async function startServer(data) {
  const args = [CLI, "serve", "--port", "0", "--data", data, "--allow-private", "127.0.0.0/8"];
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  child.stderr.on("data", (text) => {
    process.stderr.write(text);
    // workerd starts a new isolate, so the requests that follow would not show it.
    if (!String(text).includes("due to memory pressure")) return;
    console.log("FAILED: the Worker went over its memory limit.");
    wentOverMemory = true;
    process.exitCode = 1;
  });
  const stop = () => child.kill();
  process.on("exit", stop);
  const ended = new Promise((resolve) => child.on("exit", resolve)).then(() => process.off("exit", stop));
  const [, url, token] = await new Promise((resolve, reject) => {
    child.stdout.once("data", (text) => resolve(/(http:\S+)\/#token=(\S+)/.exec(text)));
    ended.then(() => reject(new Error("The server did not start.")));
  });
  async function api(path, body) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const response = await fetch(url + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
  return { child, url, token, api, ended };
}
