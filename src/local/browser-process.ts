import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { offlineFlags } from "./chromium";

const FLAGS = [
  // Unlike a port, a pipe is closed to other users and to pages. Chromium also ends when the pipe does, so it cannot
  // outlive this process.
  "--remote-debugging-pipe",
  // WebRTC sends UDP to addresses without resolving them. The headless shell and Chrome each have their own flag.
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  // Without the first two, a tab keeps its process and its compiled scripts from one page to the next.
  "--disable-features=BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance,PaintHolding,MediaRouter,Translate,WebRtcHideLocalIpsWithMdns",
  "--disable-background-timer-throttling",
  "--disable-renderer-backgrounding",
  "--disable-ipc-flooding-protection",
  "--disable-extensions",
  "--disable-breakpad",
  "--disable-dev-shm-usage",
  "--mute-audio",
  "--password-store=basic",
  "--use-mock-keychain",
  // A page that eats memory kills its own tab, and not the machine.
  "--js-flags=--max-old-space-size=512",
];
const ANSWER_MS = 30_000;
/** The Worker could not hold a longer message. It is dropped, and the page that made it times out. */
const LONGEST_MESSAGE = 24 * 2 ** 20;

/** A running Chromium, and the DevTools messages to and from it. */
export class BrowserProcess {
  /** Resolves when it has ended, to the last that it printed. */
  readonly ended: Promise<string>;
  private readonly child: ChildProcess;
  private readonly calls = new Map<number, (result: { sessionId: string }) => void>();
  private lastId = 0;

  /** `onMessage` gets the messages of all sessions. */
  constructor(
    path: string,
    private readonly onMessage: (sessionId: string, message: Buffer) => void,
  ) {
    const profile = mkdtempSync(join(tmpdir(), "sitewalk-browser-"));
    this.child = spawn(path, [...offlineFlags(profile), ...FLAGS, "about:blank"], {
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SITEWALK_"))),
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      // In its own process group it does not get Ctrl-C, and can be ended together with its children.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    let output = "";
    this.child.stderr!.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-2000);
    });
    for (const pipe of this.child.stdio.slice(3)) pipe!.on("error", this.kill);
    this.readMessages(this.child.stdio[4] as Readable);
    const cleanUp = (): void => {
      this.kill();
      process.off("exit", cleanUp);
      try {
        rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
      } catch {
        // The folder holds nothing of any page, since tabs keep their data in memory.
      }
    };
    process.once("exit", cleanUp);
    this.ended = new Promise<string>((resolve) => {
      this.child.once("error", (error) => resolve(error.message));
      this.child.once("exit", (code, signal) =>
        resolve(output.trim().split("\n").at(-1) || `${signal ?? `exit code ${code}`}`),
      );
    }).finally(cleanUp);
  }

  /** Each message ends with a zero byte. */
  private readMessages(pipe: Readable): void {
    let [parts, size]: [Buffer[], number] = [[], 0];
    pipe.on("end", this.kill).on("data", (chunk: Buffer) => {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(0, start);
        const part = chunk.subarray(start, end < 0 ? chunk.length : end);
        size += part.length;
        if (size <= LONGEST_MESSAGE) parts.push(part);
        if (end < 0) return;
        if (size <= LONGEST_MESSAGE) this.receive(Buffer.concat(parts));
        [parts, size, start] = [[], 0, end + 1];
      }
    });
  }

  private receive(message: Buffer): void {
    // Chromium writes the session's id last, so a page's worth of JSON need not be parsed to find it.
    const sessionId = /"sessionId":"(\w+)"}$/.exec(message.subarray(-80).toString())?.[1];
    if (sessionId) this.onMessage(sessionId, message);
    else {
      const { id, result } = JSON.parse(message.toString());
      this.calls.get(id)?.(result);
      this.calls.delete(id);
    }
  }

  write(message: string | Buffer): void {
    const pipe = this.child.stdio[3] as Writable;
    pipe.write(typeof message === "string" ? `${message}\0` : Buffer.concat([message, Buffer.of(0)]));
  }

  /** Sends a command outside any session. A browser that does not answer is killed, and the call then throws. */
  async call(method: string, params = {}): Promise<{ sessionId: string }> {
    const timer = setTimeout(this.kill, ANSWER_MS);
    const answer = new Promise<{ sessionId: string }>((resolve) => this.calls.set(++this.lastId, resolve));
    this.write(JSON.stringify({ id: this.lastId, method, params }));
    const result = await Promise.race([answer, this.ended]);
    clearTimeout(timer);
    if (typeof result === "string") throw new Error(result);
    return result;
  }

  readonly kill = (): void => {
    try {
      if (this.child.pid) process.kill(process.platform === "win32" ? this.child.pid : -this.child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
}
