import { existsSync, writeFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import type { Problem } from "../model/problem";
import { type Settings, setting } from "../model/settings";
import { type Wiring, workerdConfig } from "./config";
import { makeFolder } from "./folder";
import type { Grant } from "./grant";
import { Guests } from "./guests";
import { stateFolder } from "./layout";
import { listen } from "./listen";
import { type Holder, lockFolder } from "./lock";
import { DIST, type Manifest, readManifest } from "./manifest";
import { identify } from "./process";
import type { Reach } from "./proxy-relay";
import { releaseReserve } from "./reserve";
import { serveBrowser, services } from "./services";
import { ownerToken, randomSecret } from "./token";
import { Upkeep } from "./upkeep";
import { spawnWorkerd, type Workerd } from "./workerd";

export interface RuntimeOptions {
  folder: string;
  mode: Holder["mode"];
  host?: string;
  port?: number;
  allowPrivate?: string[];
  grant?: Grant;
  settings?: Settings;
  /** The folder is removed afterwards, so its files need no upkeep. */
  isTemporary?: boolean;
  /** Receives workerd's output. */
  log(text: string): void;
  /** Receives warnings for the user. */
  warn(text: string): void;
}

export interface Runtime {
  /** The Worker's address on this machine, without a trailing slash. */
  url: string;
  token: string;
  guests: Guests;
  /** Resolves when workerd has ended: to null after `stop`, and otherwise to the reason. */
  ended: Promise<Problem | null>;
  stop(): Promise<void>;
}

const LOOPBACK = /^(127\.[\d.]+\/([89]|\d\d)|::1\/128)$/;

/** `SITEWALK_OUTBOUND=loopback` removes every network but loopback. It adds none, so loopback must still be allowed. */
const narrowed = (networks: string[]): string[] =>
  setting(process.env, "SITEWALK_OUTBOUND") === "loopback"
    ? networks.filter((network) => LOOPBACK.test(network))
    : networks;

type Networks = Pick<Wiring, "outbound" | "granted" | "allowed">;

const networksOf = ({ grant, allowPrivate }: RuntimeOptions): Networks => ({
  outbound: narrowed(["public"]),
  granted: narrowed(grant?.cidrs ?? []),
  allowed: allowPrivate?.length ? narrowed(["public", ...allowPrivate]) : [],
});

/** Through a proxy, a crawl reaches the same sites as without one. The owner may put the proxy itself anywhere. */
const proxyReach = ({ outbound, granted, allowed }: Networks, grant?: Grant): Reach => ({
  site: (host) => (grant?.hosts.includes(host) ? [...outbound, ...granted] : [...outbound, ...allowed]),
  proxy: narrowed(["0.0.0.0/0", "::/0", "127.0.0.0/8", "::1/128"]),
});

function variablesOf(manifest: Manifest, options: RuntimeOptions, token: string): Record<string, string> {
  const all = {
    ...manifest.variables,
    SITEWALK_SLICE_FETCHES: "2000",
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("SITEWALK_"))),
    ...options.settings,
    // A one-shot command may reach private hosts, so other users of this machine must not be able to call its Worker.
    ...(options.mode === "once" && { SITEWALK_ANONYMOUS: "off" }),
    SITEWALK_TOKEN: token,
    SITEWALK_LOCAL: options.mode,
    SITEWALK_SESSION: randomSecret(),
    SITEWALK_ALLOW_PRIVATE: options.allowPrivate?.join(","),
    SITEWALK_PRIVATE_HOSTS: options.grant?.hosts.join(","),
  };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** Starts workerd on a data folder. If another command has locked the folder, it returns that command instead. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime | Holder> {
  const { folder, mode, host = "127.0.0.1", port = 0 } = options;
  // Even the lock needs a little space.
  if (existsSync(stateFolder(folder))) releaseReserve(folder);
  makeFolder(stateFolder(folder), 0o700);
  const lock = await lockFolder(folder, mode);
  if ("parent" in lock) return lock;

  const onSpawn = (pid: number): void => {
    try {
      lock.record({ sqlite: identify(pid) });
    } catch {
      // On a full disk, the work that frees space matters more than this record.
    }
  };
  const upkeep = options.isTemporary
    ? null
    : new Upkeep({ folder, isServer: mode === "serve", onSpawn, warn: options.warn });
  const guests = new Guests();
  const key = randomSecret();
  const networks = networksOf(options);
  const listener = await listen(services(key, guests, upkeep, proxyReach(networks, options.grant)));
  const stopBrowser = serveBrowser(listener.server, key);
  let workerd: Workerd | undefined;
  const stop = async (): Promise<void> => {
    try {
      await workerd?.stop();
      await upkeep?.finish();
    } finally {
      await stopBrowser();
      listener.close();
      lock.release();
    }
  };
  try {
    const manifest = readManifest();
    const token = ownerToken(folder);
    const variables = variablesOf(manifest, options, token);
    const name = isIPv6(host) ? `[${host}]` : host;
    const address = `${name}:${port}`;
    const config = join(folder, "workerd.capnp");
    const wiring: Wiring = {
      dist: DIST,
      state: stateFolder(folder),
      address,
      variables: Object.keys(variables),
      ...networks,
      services: { port: listener.port, key },
      hasUpkeep: upkeep !== null,
    };
    writeFileSync(config, workerdConfig(manifest, wiring), { mode: 0o600 });

    const args = [...(setting(process.env, "SITEWALK_DEBUG") ? ["--verbose"] : []), `--import-path=${DIST}`, config];
    workerd = spawnWorkerd(args, { ...process.env, ...variables }, address, options.log);
    // If a step below throws, nothing awaits this promise, and its rejection would be unhandled.
    workerd.listening.catch(() => {});
    if (workerd.pid) lock.record({ workerd: identify(workerd.pid) });
    upkeep?.prepare();
    const url = `http://${{ "0.0.0.0": "127.0.0.1", "::": "[::1]" }[host] ?? name}:${await workerd.listening}`;
    lock.record({ url, token, services: wiring.services });
    return { url, token, guests, ended: workerd.ended, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
