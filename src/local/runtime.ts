import { readFileSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Problem } from "../model/problem";
import type { Settings } from "../model/settings";
import { type Manifest, workerdConfig } from "./config";
import { makeFolder } from "./folder";
import type { Grant } from "./grant";
import { listen } from "./listen";
import { type Holder, lockFolder } from "./lock";
import { identify } from "./process";
import { ownerToken, randomSecret } from "./token";
import { spawnWorkerd } from "./workerd";

export interface RuntimeOptions {
  folder: string;
  mode: Holder["mode"];
  host?: string;
  port?: number;
  allowPrivate?: string[];
  grant?: Grant;
  settings?: Settings;
  log(text: string): void;
}

export interface Runtime {
  /** Where this machine reaches it, without a trailing slash. */
  url: string;
  token: string;
  /** Resolves when workerd has ended, with why if nobody asked it to. */
  ended: Promise<Problem | null>;
  stop(): Promise<void>;
}

// This module is bundled into a file directly under dist/.
const DIST = fileURLToPath(new URL(".", import.meta.url));
const LOOPBACK = /^(127\.[\d.]+\/([89]|\d\d)|::1\/128)$/;

/** `SITEWALK_OUTBOUND=loopback` only narrows: loopback itself must still be typed or allowed. */
const narrowed = (networks: string[]): string[] =>
  process.env.SITEWALK_OUTBOUND === "loopback" ? networks.filter((network) => LOOPBACK.test(network)) : networks;

function variablesOf(manifest: Manifest, options: RuntimeOptions, token: string): Record<string, string> {
  const all = {
    ...manifest.variables,
    SITEWALK_SLICE_FETCHES: "2000",
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("SITEWALK_"))),
    ...options.settings,
    // A one-shot command's grant is not for this machine's other users.
    ...(options.mode === "once" && { SITEWALK_ANONYMOUS: "off" }),
    SITEWALK_TOKEN: token,
    SITEWALK_LOCAL: options.mode,
    SITEWALK_SESSION: randomSecret(),
    SITEWALK_ALLOW_PRIVATE: options.allowPrivate?.join(","),
    SITEWALK_PRIVATE_HOSTS: options.grant?.hosts.join(","),
  };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** The PRINTER binding: HTML in, and a PDF or a sentence out. */
function printer(key: string): RequestListener {
  return async (request, response) => {
    if (request.headers["printer-key"] !== key) return response.writeHead(403).end();
    try {
      const pdf = await (await import("./printer")).printPdf(request);
      response.writeHead(200, { "Content-Type": "application/pdf" }).end(pdf);
    } catch (error) {
      request.resume();
      response.writeHead((error as Problem).status ?? 500).end((error as Error).message);
    }
  };
}

/** Starts workerd on a data folder, or says who already has that folder. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime | Holder> {
  const { folder, mode, host = "127.0.0.1", port = 0 } = options;
  const state = join(folder, "state");
  makeFolder(state, 0o700);
  const lock = await lockFolder(folder, mode);
  if ("parent" in lock) return lock;

  const key = randomSecret();
  const printing = await listen(printer(key));
  const release = (): void => {
    printing.close();
    lock.release();
  };
  try {
    const manifest: Manifest = JSON.parse(readFileSync(join(DIST, "worker/manifest.json"), "utf8"));
    const token = ownerToken(folder);
    const variables = variablesOf(manifest, options, token);
    const name = isIPv6(host) ? `[${host}]` : host;
    const address = `${name}:${port}`;
    const config = join(folder, "workerd.capnp");
    const wiring = {
      dist: DIST,
      state,
      address,
      variables: Object.keys(variables),
      outbound: narrowed(["public", ...(options.allowPrivate ?? [])]),
      granted: narrowed(options.grant?.cidrs ?? []),
      printer: { port: printing.port, key },
    };
    writeFileSync(config, workerdConfig(manifest, wiring), { mode: 0o600 });

    const args = [...(process.env.SITEWALK_DEBUG ? ["--verbose"] : []), `--import-path=${DIST}`, config];
    const workerd = spawnWorkerd(args, { ...process.env, ...variables }, address, options.log);
    if (workerd.pid) lock.record({ workerd: identify(workerd.pid) });
    const url = `http://${{ "0.0.0.0": "127.0.0.1", "::": "[::1]" }[host] ?? name}:${await workerd.listening}`;
    if (mode === "serve") lock.record({ url, token });
    return { url, token, ended: workerd.ended, stop: () => workerd.stop().finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}
