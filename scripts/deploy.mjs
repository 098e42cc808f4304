// Deploys to Cloudflare, and gives the Worker its owner's token. Arguments are passed to `wrangler deploy`.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { checkSettings, readWranglerConfig, setting } from "./wrangler-config.mjs";

const args = process.argv.slice(2);
const text = (short) => ({ type: "string", ...(short && { short }) });
const options = { name: text(), env: text("e"), config: text("c") };
const { values } = parseArgs({ args, options, strict: false });
// The secret must go to the Worker that was deployed.
const worker = Object.keys(options).flatMap((name) => (values[name] ? [`--${name}`, values[name]] : []));
const program = process.env.SITEWALK_WRANGLER ?? fileURLToPath(import.meta.resolve("wrangler/bin/wrangler.js"));

/** What to do about the failures that wrangler's own message leaves unclear. */
const ADVICE = [
  [
    /code: 10063\b/,
    "Your account has no workers.dev subdomain, and Durable Objects need one even with a custom domain. Open Workers & Pages at https://dash.cloudflare.com once, which creates it, and deploy again.",
  ],
  [/code: 100328\b/, "The Free plan does not allow a [limits] block. Remove it from wrangler.toml."],
  [/CLOUDFLARE_API_TOKEN|code: (10000|9109)\b/, "Run `npx wrangler login`, or set CLOUDFLARE_API_TOKEN."],
];
const NO_TOKEN = "The Worker is deployed, but its owner's token was not set. Run `npm run deploy` again.";

/** Runs wrangler with its errors shown as they come. With `captures`, its output is returned and not shown. */
async function wrangler(command, failure, { input, captures } = {}) {
  const stdio = [input ? "pipe" : "inherit", captures ? "pipe" : "inherit", "pipe"];
  const child = spawn(process.execPath, [program, ...command], { stdio });
  let [output, errors] = ["", ""];
  child.stdin?.end(input);
  child.stdout?.on("data", (chunk) => (output += chunk));
  child.stderr.on("data", (chunk) => (errors += chunk)).pipe(process.stderr);
  const [status] = await once(child, "close");
  if (status === 0) return output;
  const advice = ADVICE.find(([pattern]) => pattern.test(errors))?.[1] ?? "wrangler's message above has the cause.";
  throw new Error(`${failure} ${advice}`);
}

/** Stops a deploy that would not work, or that would be open when its owner means it to be closed. */
function checkConfig(path) {
  const config = readWranglerConfig(path);
  const name = values.env ?? process.env.CLOUDFLARE_ENV;
  const deployed = name ? (config.env?.[name] ?? {}) : config;
  const table = (key) => (name ? `[env.${name}.${key}]` : `[${key}]`);
  const missing = ["d1_databases", "durable_objects"].find((key) => !deployed[key]);
  if (missing) throw new Error(`${path} has no ${table(missing)}. An environment must repeat the Worker's bindings.`);

  const varFlags = args.map((arg) => /^(?:--var=)?(SITEWALK_\w+):(.*)$/is.exec(arg)?.slice(1)).filter(Boolean);
  const vars = { ...deployed.vars, ...Object.fromEntries(varFlags) };
  checkSettings(vars, "wrangler.toml");
  const isMeantClosed = [process.env, config.vars ?? {}].some((place) => !setting(place, "SITEWALK_ANONYMOUS"));
  if (isMeantClosed && vars.SITEWALK_ANONYMOUS === undefined) {
    throw new Error(
      `SITEWALK_ANONYMOUS is off here, but a deploy takes it only from ${table("vars")} in ${path}. Set it there, to off or on.`,
    );
  }
}

async function secretNames() {
  const listed = await wrangler(["secret", "list", "--format", "json", ...worker], NO_TOKEN, { captures: true });
  // A token is replaced only when the list is certain not to have one.
  if (!/^\[/m.test(listed)) throw new Error(NO_TOKEN);
  return [...listed.matchAll(/"name":\s*"([^"]+)"/g)].map(([, name]) => name);
}

async function setToken(secrets) {
  const given = setting(process.env, "SITEWALK_TOKEN");
  if (!given && secrets.includes("SITEWALK_TOKEN"))
    return "Deployed. The owner's token is unchanged; to replace it, set SITEWALK_TOKEN and deploy again.";
  const token = given ?? randomBytes(24).toString("base64url");
  await wrangler(["secret", "put", "SITEWALK_TOKEN", ...worker], NO_TOKEN, { input: token });
  return given
    ? "Deployed, with SITEWALK_TOKEN as the owner's token."
    : `Deployed. This is the owner's token. Keep it, since it cannot be shown again:\n\n  SITEWALK_TOKEN=${token}\n`;
}

function checkSecrets(secrets) {
  try {
    checkSettings(Object.fromEntries(secrets.map((name) => [name, ""])), "worker");
  } catch (error) {
    const advice = "The Worker refuses requests until you remove that secret with `npx wrangler secret delete NAME`.";
    throw new Error(`${error.message} ${advice}`);
  }
}

async function deploy() {
  checkSettings(process.env, "environment");
  const path = values.config ?? "wrangler.toml";
  // A JSON config's settings are left for the Worker to check.
  if (path.endsWith(".toml")) checkConfig(path);
  await wrangler(["deploy", ...args], "The deploy failed.");
  if (values["dry-run"]) return;
  const secrets = await secretNames();
  console.log(await setToken(secrets));
  checkSecrets(secrets);
}

await deploy().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
