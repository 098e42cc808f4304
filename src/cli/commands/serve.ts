import { isIP } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import type { Command } from "commander";
import type { Runtime, RuntimeOptions } from "../../local/runtime";
import { AddressInUse } from "../../local/workerd";
import { Problem } from "../../model/problem";
import { checkSettings } from "../../model/settings";
import { resolveUrl } from "../../web/url";
import { NodeClient } from "../client";
import { wholeNumber } from "../flags";
import { catchSignal } from "../interrupt";
import { dataFolder, sayLog, startOrUse } from "../session";
import { print, say } from "../terminal";
import { wakeAll } from "../wake";

interface ServeFlags {
  port: number;
  host: string;
  allowPrivate?: string[];
  allowOrigin?: string[];
  hostName?: string[];
  trustProxy?: boolean;
}

type ServerOptions = Pick<RuntimeOptions, "folder" | "host" | "allowPrivate" | "settings"> & { port: number };

/** How many ports after the default are tried when it is taken. */
const SPARE_PORTS = 9;

function cidr(text: string): string {
  const [, address = "", bits] = /^([^/%]+)(?:\/(\d+))?$/.exec(text) ?? [];
  const most = isIP(address) === 6 ? 128 : 32;
  if (isIP(address) && Number(bits ?? most) <= most) return `${address}/${Number(bits ?? most)}`;
  throw new Problem("invalid", `--allow-private takes an address or a range such as 192.168.1.0/24, not "${text}".`);
}

function origin(text: string): string {
  const url = resolveUrl(text);
  if (url) return new URL(url).origin;
  throw new Problem("invalid", `--allow-origin takes an origin such as https://example.com, not "${text}".`);
}

const repeated =
  (read: (text: string) => string) =>
  (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",").map((it) => read(it.trim()))];

const joined = (...values: (string | undefined)[]): string => values.filter(Boolean).join(",");

const lanAddresses = (): string[] =>
  Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);

/** Starts on the first port that is free, from `options.port` up to `lastPort`. */
async function startOnFreePort(options: ServerOptions, lastPort: number): Promise<Runtime> {
  try {
    return await startOrUse<never>({ ...options, mode: "serve", log: sayLog }, async ({ mode, parent, url }) => {
      if (mode === "once") return null;
      throw new Problem("conflict", `A server (process ${parent.pid}) already has ${options.folder}, at ${url}.`);
    });
  } catch (error) {
    if (!(error instanceof AddressInUse) || options.port >= lastPort) throw error;
    return startOnFreePort({ ...options, port: options.port + 1 }, lastPort);
  }
}

async function runServer(flags: ServeFlags, command: Command): Promise<void> {
  const { server, quiet } = command.optsWithGlobals();
  if (server) throw new Problem("invalid", "serve starts an instance here, so it takes no --server.");
  const { host, port, allowPrivate, allowOrigin = [], hostName = [] } = flags;
  const { env } = process;
  const isEverywhere = host === "0.0.0.0" || host === "::";
  const ownNames = isEverywhere ? [hostname(), `${hostname()}.local`] : isIP(host) ? [] : [host];
  const settings = {
    SITEWALK_ALLOW_ORIGINS: joined(env.SITEWALK_ALLOW_ORIGINS, ...allowOrigin),
    SITEWALK_HOST_NAMES: joined(env.SITEWALK_HOST_NAMES, ...hostName, ...ownNames).toLowerCase(),
    SITEWALK_TRUST_PROXY: flags.trustProxy ? "on" : env.SITEWALK_TRUST_PROXY,
  };
  checkSettings(settings, "environment");
  const folder = dataFolder(command);
  const isPortChosen = command.getOptionValueSource("port") !== "default";
  const options = { folder, host, port, allowPrivate, settings };
  const runtime = await startOnFreePort(options, isPortChosen ? port : port + SPARE_PORTS);
  try {
    const { url, token } = runtime;
    const { caught } = catchSignal();
    const client = new NodeClient(url, token);
    await client.call("GET /api/webcrawl/health");
    if (!isPortChosen && !url.endsWith(`:${port}`))
      say(`Another program has port ${port} (on macOS, that is AirPlay). To choose a port, use --port.`);
    await print(
      `Sitewalk is listening on ${url}`,
      ...(isEverywhere ? lanAddresses().map((it) => `On the network: http://${it}:${new URL(url).port}`) : []),
      `Data folder: ${folder}`,
      ...(quiet ? [] : [`Sign in as the owner: ${url}/#token=${encodeURIComponent(token)}`]),
    );
    // A folder that was restored from a backup has no alarms.
    wakeAll(client).catch((error: Error) => say(`Could not set the schedules going: ${error.message}`));
    const end = await Promise.race([caught, runtime.ended]);
    if (end instanceof Problem) throw end;
  } finally {
    await runtime.stop();
  }
}

export function serve(program: Command): void {
  program
    .command("serve")
    .description("Run the web UI, the HTTP API and the schedules")
    .option(
      "--port <N>",
      "The port; 0 is any free one. If the default is taken, the next is used",
      wholeNumber("--port", 0, 65_535),
      5000,
    )
    .option("--host <ADDRESS>", "The address to listen on; 0.0.0.0 opens it to the network", "127.0.0.1")
    .option("--allow-private <CIDR>", "Let crawls reach these private addresses (repeatable)", repeated(cidr))
    .option("--allow-origin <ORIGIN>", "Let this origin's pages call the API (repeatable)", repeated(origin))
    .option("--host-name <NAME>", "Answer to this name too (repeatable)", repeated(String))
    .option("--trust-proxy", "Believe X-Forwarded-For, because a proxy is in front")
    .action(runServer);
}
