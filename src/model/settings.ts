// Every SITEWALK_ variable. The CLI reads this at each start, so it is a plain table: zod would take longer to load.
import { Problem } from "./problem";

interface Kind<T> {
  /** The value when the variable is missing or empty. */
  fallback: T;
  /** Completes "NAME takes …". */
  takes: string;
  /** Returns null for text that it does not understand. */
  read(text: string): T | null;
}

const ON = /^(on|true|yes|1)$/i;
const OFF = /^(off|false|no|0)$/i;

const text: Kind<string | undefined> = { fallback: undefined, takes: "text", read: (given) => given };

const onOrOff = (fallback: boolean): Kind<boolean> => ({
  fallback,
  takes: "on or off",
  read: (given) => (ON.test(given) ? true : OFF.test(given) ? false : null),
});

const wholeNumber = (fallback: number, least: number, most = Number.MAX_SAFE_INTEGER): Kind<number> => ({
  fallback,
  takes: `a whole number from ${least} ${most === Number.MAX_SAFE_INTEGER ? "up" : `to ${most}`}`,
  read(given) {
    // "10.000" and "1,5" are refused, because they mean different numbers in different countries.
    if (!/^(\d+|\d{1,3}([,_ ]\d{3})+)$/.test(given)) return null;
    const number = Number(given.replace(/\D/g, ""));
    return number >= least && number <= most ? number : null;
  },
});

const oneOf = <T extends string>(...words: T[]): Kind<T | undefined> => ({
  fallback: undefined,
  takes: words.join(" or "),
  read: (given) => words.find((word) => word === given.toLowerCase()) ?? null,
});

const listOf = (takes: string, readItem: (item: string) => string | null): Kind<string[]> => ({
  fallback: [],
  takes: `${takes}, separated by commas`,
  read(given) {
    const items = (given.match(/[^,\s]+/g) ?? []).map(readItem);
    return items.includes(null) ? null : (items as string[]);
  },
});

function webUrl(given: string): URL | null {
  const url = /^https?:\/\//i.test(given) ? URL.parse(given) : null;
  return url?.hostname.includes("*") ? null : url;
}

/** A browser extension or a desktop app has an origin too, such as `chrome-extension://ID`. */
function origin(given: string): string | null {
  if (given === "*") return given;
  if (/^https?:/i.test(given)) return webUrl(given)?.origin ?? null;
  return /^[a-z][\w+.-]*:\/\/[\w.:-]+(?=\/?$)/i.exec(given)?.[0] ?? null;
}

const hostName = (given: string): string | null =>
  /[/@]/.test(given) ? null : (webUrl(`http://${given}`)?.hostname ?? null);

/** What a user may set for the Worker. docs/configuration.md describes each. */
const WORKER = {
  SITEWALK_TOKEN: text,
  SITEWALK_ANONYMOUS: onOrOff(true),
  SITEWALK_DAILY_PAGES: wholeNumber(10_000, 0),
  SITEWALK_DAILY_ROWS: wholeNumber(60_000, 0),
  SITEWALK_ALLOW_ORIGINS: listOf("origins such as https://example.com", origin),
  // The default is inside the Free plan's 50 subrequests.
  SITEWALK_SLICE_FETCHES: wholeNumber(48, 1),
  SITEWALK_PSI_KEY: text,
  SITEWALK_PSI_ENDPOINT: {
    ...text,
    takes: "an http or https URL",
    read: (given: string) => webUrl(given)?.href ?? null,
  },
  SITEWALK_PSI_CONCURRENCY: wholeNumber(2, 1, 6),
  SITEWALK_HOST_NAMES: listOf("host names such as crawl.example.com", hostName),
  SITEWALK_TRUST_PROXY: onOrOff(false),
};

/** What only the command line and the deploy script read. */
const COMMAND = {
  SITEWALK_DATA: text,
  SITEWALK_SERVER: text,
  SITEWALK_CHROMIUM: text,
  SITEWALK_OUTBOUND: oneOf("loopback"),
  SITEWALK_DEBUG: onOrOff(false),
  SITEWALK_WRANGLER: text,
};

/** What the local runtime tells the Worker. A user sets none of these. */
const RUNTIME = {
  /** `serve` runs every crawl and schedule; `once` runs only what its own session starts or resumes. */
  SITEWALK_LOCAL: oneOf("serve", "once"),
  /** New at each start. */
  SITEWALK_SESSION: text,
  /** The ranges of `serve --allow-private`, which the ALLOWED_RANGES binding reaches. */
  SITEWALK_ALLOW_PRIVATE: listOf("address ranges", (range) => range),
  /** The `host` or `host:port` of each private start URL, which the PRIVATE binding reaches. */
  SITEWALK_PRIVATE_HOSTS: listOf("hosts", (host) => host),
};

const SCHEMA = { ...WORKER, ...COMMAND, ...RUNTIME };

type Name = keyof typeof SCHEMA;
type Value<N extends Name> = (typeof SCHEMA)[N]["fallback"];

/** The variables as they were written. Read one with `setting`. */
export type Settings = { [name in Name]?: string };

/** The names that each place may hold. A local Worker is handed the command's whole environment. */
const NAMES = {
  environment: Object.keys({ ...WORKER, ...COMMAND }),
  "wrangler.toml": Object.keys(WORKER),
  worker: Object.keys(SCHEMA),
};

/** Kubernetes and Docker's links set these in every container, for a service that is named sitewalk. */
const isServiceAddress = (name: string, value: unknown): boolean =>
  /^SITEWALK_(SERVICE_(HOST|PORT)|PORT_\d+_)/.test(name) || (name === "SITEWALK_PORT" && /^tcp:/.test(String(value)));

/** A setting's value, or its default. An error never repeats the value, which may be a secret in the wrong place. */
export function setting<N extends Name>(variables: Settings, name: N): Value<N> {
  const { fallback, takes, read } = SCHEMA[name];
  // wrangler.toml can also give a number, a boolean or a list.
  const given = String(variables[name] ?? "").trim();
  const value = given === "" ? fallback : read(given);
  if (value === null) throw new Problem("invalid", `The value of ${name} is not understood. It takes ${takes}.`);
  return value;
}

/** How many letters must be added, removed or replaced to turn one name into the other. */
function editDistance(one: string, other: string): number {
  let above = Array.from({ length: other.length + 1 }, (_, column) => column);
  for (const letter of one) {
    const row = [above[0]! + 1];
    for (let column = 0; column < other.length; column++) {
      row.push(Math.min(row[column]! + 1, above[column + 1]! + 1, above[column]! + Number(letter !== other[column])));
    }
    above = row;
  }
  return above.at(-1)!;
}

function unknownName(name: string, names: string[]): string {
  if (name === "SITEWALK_ALLOW_PRIVATE") return `${name} is not a setting. Use sitewalk serve --allow-private.`;
  if (name in COMMAND) return `${name} is a setting of the command line, so it belongs in the environment.`;
  const meant = names.find((known) => editDistance(name.toUpperCase(), known) <= 2);
  return `${name} is not a setting. ${meant ? `Did you mean ${meant}?` : `The settings are ${names.join(", ")}.`}`;
}

/** Throws for the first SITEWALK_ variable whose name or value is not understood. */
export function checkSettings(variables: object, place: keyof typeof NAMES): void {
  for (const [name, value] of Object.entries(variables)) {
    if (!/^site_?walk[_-]/i.test(name) || isServiceAddress(name, value)) continue;
    if (!NAMES[place].includes(name)) throw new Problem("invalid", unknownName(name, NAMES[place]));
    setting(variables, name as Name);
  }
}
