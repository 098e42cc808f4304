import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/local";

/** Runs the deploy script against a wrangler that records its calls. */
function deploy({
  args = [],
  secrets = "[]",
  failing = "",
  error = "",
  token = "",
  toml = (text) => text,
  variables = {},
}) {
  const cwd = scratch();
  const [fake, log] = ["wrangler.cjs", "calls"].map((name) => join(cwd, name));
  writeFileSync(log, "");
  writeFileSync(join(cwd, "wrangler.toml"), toml(readFileSync("wrangler.toml", "utf8")));
  writeFileSync(
    fake,
    `const fs = require("node:fs");
    const line = process.argv.slice(2).join(" ");
    fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify({ line, input: fs.readFileSync(0, "utf8") }) + "\\n");
    if (line.startsWith("secret list")) console.log(${JSON.stringify(secrets)});
    if (${Boolean(failing)} && line.startsWith(${JSON.stringify(failing)})) {
      console.error(${JSON.stringify(error)});
      process.exitCode = 1;
    }`,
  );
  const env = { ...process.env, SITEWALK_WRANGLER: fake, SITEWALK_TOKEN: token, ...variables };
  const result = spawnSync(process.execPath, [resolve("scripts/deploy.mjs"), ...args], {
    cwd,
    env,
    encoding: "utf8",
    input: "",
  });
  const calls = readFileSync(log, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { ...result, calls, lines: calls.map(({ line }) => line) };
}

test("a first deploy makes a token, passes it on stdin and shows it", () => {
  const { status, stdout, calls, lines } = deploy({ args: ["--name", "mine"] });
  expect(status).toBe(0);
  expect(lines).toEqual([
    "deploy --name mine",
    "secret list --format json --name mine",
    "secret put SITEWALK_TOKEN --name mine",
  ]);
  expect(calls[2].input).toMatch(/^[\w-]{32}$/);
  expect(stdout).toContain(`SITEWALK_TOKEN=${calls[2].input}`);
});

test("a later deploy keeps the token", () => {
  const { status, lines } = deploy({ secrets: JSON.stringify([{ name: "SITEWALK_TOKEN" }], null, 2) });
  expect([status, lines]).toEqual([0, ["deploy", "secret list --format json"]]);
});

test("a token from the environment is stored and not shown", () => {
  const { stdout, calls } = deploy({ token: "my-own-token" });
  expect(calls.at(-1)).toEqual({ line: "secret put SITEWALK_TOKEN", input: "my-own-token" });
  expect(stdout).not.toContain("my-own-token");
});

test.each([
  ["a dry run", { args: ["--dry-run"] }, 0],
  ["a failed deploy", { failing: "deploy" }, 1],
  ["a failed listing", { failing: "secret list" }, 1],
  ["a listing that is not a list", { secrets: "Please sign in" }, 1],
])("%s leaves the token alone", (_, setup, code) => {
  const { status, lines } = deploy(setup);
  expect(status).toBe(code);
  expect(lines.join()).not.toContain("put");
});

const adding = (lines) => (text) => `${text}\n${lines}\n`;
const STAGING = `[[env.staging.d1_databases]]
binding = "DB"
[[env.staging.durable_objects.bindings]]
name = "CRAWL"
class_name = "Crawl"`;

test("an account without a workers.dev subdomain is told so, and not told to sign in", () => {
  const error = "You need a workers.dev subdomain in order to proceed. [code: 10063]";
  const { status, stderr } = deploy({ failing: "deploy", error });
  expect([status, stderr]).toEqual([1, expect.stringContaining(error)]);
  expect(stderr).toContain("Open Workers & Pages");
  expect(stderr).not.toContain("wrangler login");
});

test("a custom domain, limits and an environment are accepted", () => {
  const keys = 'account_id = "abc"\nworkers_dev = false\nroutes = [{ pattern = "a.test", custom_domain = true }]';
  const toml = (text) => `${keys}\n${text}\n[limits]\ncpu_ms = 60000\n[vars]\nSITEWALK_DAILY_PAGES = 0\n${STAGING}`;
  expect(deploy({ toml }).status).toBe(0);
  expect(deploy({ toml, args: ["--env", "staging"] }).status).toBe(0);
});

test.each([
  ["It takes on or off", { toml: adding('[vars]\nSITEWALK_ANONYMOUS = "closed"') }],
  ["Did you mean SITEWALK_ANONYMOUS?", { toml: adding('[vars]\nSITEWALK_ANONYMUS = "off"') }],
  ["belongs under a line that says [vars]", { toml: adding('SITEWALK_ANONYMOUS = "off"') }],
  ['wrangler has no key "rotes"', { toml: (text) => `rotes = []\n${text}` }],
  ["It takes a whole number", { args: ["--var", "SITEWALK_DAILY_PAGES:10k"] }],
  ["takes it only from [vars]", { variables: { SITEWALK_ANONYMOUS: "off" } }],
  ["has no [env.staging.d1_databases]", { args: ["--env", "staging"] }],
  [
    "takes it only from [env.staging.vars]",
    { args: ["-e", "staging"], toml: adding(`[vars]\nSITEWALK_ANONYMOUS = false\n${STAGING}`) },
  ],
])("nothing is deployed when the script says: %s", (sentence, setup) => {
  expect(deploy(setup)).toMatchObject({ status: 1, lines: [], stderr: expect.stringContaining(sentence) });
});

test("a misspelt secret is named, after the new token has been shown", () => {
  const { status, stdout, stderr } = deploy({ secrets: JSON.stringify([{ name: "SITEWALK_PSI_KY" }]) });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Did you mean SITEWALK_PSI_KEY?")]);
  expect(stdout).toContain("SITEWALK_TOKEN=");
});
