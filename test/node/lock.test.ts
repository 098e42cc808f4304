import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../src/cli/output";
import { lockFolder } from "../../src/local/lock";
import { identify, isRunning } from "../../src/local/process";
import { explainExit } from "../../src/local/workerd";
import { scratch, sitewalk } from "../support/local";

function idleProcess() {
  const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
  onTestFinished(() => void child.kill());
  return child;
}

function lockedBy(record) {
  const folder = scratch();
  mkdirSync(join(folder, "lock"));
  writeFileSync(join(folder, "lock", "earlier"), typeof record === "string" ? record : JSON.stringify(record));
  return folder;
}

const gone = { pid: process.pid, started: "before the last boot" };

test("a folder has one holder until it is released", async () => {
  const folder = scratch();
  const first = await lockFolder(folder, "serve");
  first.record({ url: "http://127.0.0.1:1" });
  expect(await lockFolder(folder, "once")).toMatchObject({ mode: "serve", url: "http://127.0.0.1:1" });
  first.release();
  expect(readdirSync(folder)).toEqual([]);
  expect(await lockFolder(folder, "once")).toHaveProperty("release");
});

test("of several that find a dead holder, one gets the folder, after its workerd is stopped", async () => {
  const orphan = idleProcess();
  const ended = once(orphan, "exit");
  const folder = lockedBy({ mode: "once", parent: gone, workerd: identify(orphan.pid) });
  const results = await Promise.all([1, 2, 3, 4].map(() => lockFolder(folder, "once")));
  expect(results.filter((result) => "release" in result)).toHaveLength(1);
  expect(await ended).toEqual([null, "SIGKILL"]);
});

test("a process that only has the dead workerd's id is left alone", async () => {
  const { pid } = idleProcess();
  const folder = lockedBy({ mode: "once", parent: gone, workerd: { ...gone, pid } });
  expect(await lockFolder(folder, "once")).toHaveProperty("release");
  expect(isRunning(identify(pid))).toBe(true);
});

test("a record emptied by a power cut holds nothing", async () => {
  expect(await lockFolder(lockedBy(""), "once")).toHaveProperty("release");
});

test.each([
  ["external/tcmalloc/system-alloc.cc:625] MmapAligned() failed - unable to allocate with tag", "kernel8.img"],
  ["workerd: /lib/aarch64-linux-gnu/libc.so.6: version `GLIBC_2.35' not found", "glibc 2.35"],
  ["something else went wrong\nstack: 0x1 0x2\n(SIGSEGV)", "workerd stopped: something else went wrong (SIGSEGV)"],
])("a workerd that cannot start is explained: %s", (output, advice) => {
  expect(explainExit(output, "127.0.0.1:0").message).toContain(advice);
});

test.runIf(process.platform === "linux").each([
  [["list", "--data", "/proc/sitewalk/data"], "Cannot make the data folder /proc/sitewalk/data: no such file"],
  [["serve", "--port", "0", "--data", "/proc"], "Cannot make the data folder /proc: no such file"],
  [["list", "--data", "/dev/null/data"], "Cannot make the data folder /dev/null/data: not a directory"],
  [["list", "--data", "/dev/null"], "Cannot make the data folder /dev/null: not a directory"],
])("%j names the folder that cannot be made", async (args, message) => {
  expect(await sitewalk(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.runIf(process.platform === "linux")("an output folder that cannot be made is named too", async () => {
  await expect(writeFiles([["/proc/sitewalk/out.txt", ["text"]]])).rejects.toThrow(
    "Cannot write /proc/sitewalk/out.txt",
  );
});
