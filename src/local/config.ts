import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Manifest } from "./manifest";

export interface Wiring {
  dist: string;
  state: string;
  address: string;
  /** Names of environment variables. Their values stay out of the file. */
  variables: string[];
  /**
   * The networks that `fetch` may reach, in workerd's notation. `granted` has those that the PRIVATE binding may reach.
   */
  outbound: string[];
  granted: string[];
  /** What the ALLOWED_RANGES binding may reach. It is used only for callers with a token. */
  allowed: string[];
  /** Where workerd calls this process back; see services.ts. */
  services: { port: number; key: string };
  /** Whether D1 asks this process about free disk space. */
  hasUpkeep: boolean;
}

/**
 * A crawl makes much short-lived garbage, and its hot code sees objects of many shapes. These flags tune V8 for both,
 * and save a tenth of a crawl's time. They are specific to the pinned workerd, and do not change the memory limit.
 */
const V8_FLAGS = ["--min-semi-space-size=16", "--max-semi-space-size=16", "--max-valid-polymorphic-map-count=10"];

/**
 * These turn on three faster code paths in the pinned workerd, with the same results: D1 is called without going
 * through JSON, a module is compiled when it is first imported, and text is decoded without ICU.
 */
const LOCAL_FLAGS = ["d1_binding_jsrpc", "new_module_registry"];
const AUTOGATES = ["workerd-autogate-ts-text-decoder"];

const text = (value: string): string => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
const list = (items: (string | false | null | undefined)[]): string => `[${items.filter(Boolean).join(",\n")}]`;
const json = (value: object): string => text(JSON.stringify(value));

// A unique key names the folder that holds the objects, so it must never change.
const namespace = (className: string, staysOpen = false): string =>
  `(className=${text(className)}, uniqueKey=${text(className)}, enableSql=true, preventEviction=${staysOpen})`;

const network = (name: string, allow: string[]): string =>
  `(name="${name}", network=(allow=${list(allow.map(text))}, tlsOptions=(trustBrowserCas=true)))`;

function app(manifest: Manifest, wiring: Wiring): string {
  const bindings = [
    ...manifest.objects.map((it) => `(name=${text(it.binding)}, durableObjectNamespace=${text(it.className)})`),
    ...manifest.databases.map(
      (it) => `(name=${text(it.binding)}, wrapped=(moduleName="cloudflare-internal:d1-api",
        innerBindings=[(name="fetcher", service=(name="d1", props=(json=${json({ database: it.name })})))]))`,
    ),
    ...wiring.variables.map((name) => `(name=${text(name)}, fromEnvironment=${text(name)})`),
    manifest.assets?.binding &&
      `(name=${text(manifest.assets.binding)}, service=(name="assets", entrypoint="AssetWorker"))`,
    wiring.granted.length > 0 && `(name="PRIVATE", service="private")`,
    wiring.allowed.length > 0 && `(name="ALLOWED_RANGES", service="allowed-ranges")`,
    `(name="PRINTER", service="parent")`,
    `(name="CHROMIUM", service="parent")`,
    `(name="PROXY", service="parent")`,
  ];
  return `(name="app", worker=(
    modules=${list(manifest.modules.map((name) => `(name=${text(name)}, esModule=embed ${text(`/worker/${name}`)})`))},
    compatibilityDate=${text(manifest.compatibilityDate)},
    compatibilityFlags=${list([...manifest.compatibilityFlags, ...LOCAL_FLAGS].map(text))},
    limits=(memoryMb=128),
    durableObjectNamespaces=${list(manifest.objects.map((it) => namespace(it.className)))},
    durableObjectStorage=(localDisk="state"),
    bindings=${list(bindings)}))`;
}

/** The database stays open, since opening or closing it takes a lock that a backup may hold at that moment. */
function d1Service({ hasUpkeep }: Wiring): string {
  const modules = [
    hasUpkeep && `(name="local-d1.js", esModule=embed "/local/local-d1.js")`,
    `(name="d1.js", bundled="/workerd/d1.js")`,
  ];
  return `(name="d1", worker=(modules=${list(modules)}, compatibilityDate="2026-12-01",
    durableObjectNamespaces=[${namespace("D1Database", true)}], durableObjectStorage=(localDisk="state"),
    bindings=[(name="DATABASE", durableObjectNamespace="D1Database"), (name="UPKEEP", service="parent")]))`;
}

function assetsService({ directory, routing }: NonNullable<Manifest["assets"]>, dist: string): string {
  const path = join(dist, directory);
  // wrangler reads these files itself, so workerd wants their text.
  const rules = (name: string): string | undefined =>
    existsSync(join(path, name)) ? readFileSync(join(path, name), "utf8") : undefined;
  const config = { ...routing, headers: rules("_headers"), redirects: rules("_redirects") };
  return `(name="assets", assets=(path=${text(path)}, userWorker="app", config=${json(config)}))`;
}

/** workerd's configuration. It must be started with `dist` as its import path. */
export function workerdConfig(manifest: Manifest, wiring: Wiring): string {
  const { assets } = manifest;
  const services = [
    app(manifest, wiring),
    d1Service(wiring),
    assets && assetsService(assets, wiring.dist),
    `(name="state", disk=(path=${text(wiring.state)}, writable=true))`,
    `(name="parent", external=(address="127.0.0.1:${wiring.services.port}",
      http=(injectRequestHeaders=[(name="Runtime-Key", value=${text(wiring.services.key)})])))`,
    network("internet", wiring.outbound),
    wiring.granted.length > 0 && network("private", wiring.granted),
    wiring.allowed.length > 0 && network("allowed-ranges", wiring.allowed),
  ];
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  v8Flags=${list(V8_FLAGS.map(text))},
  autogates=${list(AUTOGATES.map(text))},
  services=${list(services)},
  sockets=[(name="http", address=${text(wiring.address)}, http=(), service="${assets ? "assets" : "app"}")]);
`;
}
