import { type Command, Option } from "commander";
import type { Client } from "../../client/client";
import { grantFor } from "../../local/grant";
import { lossesIn } from "../../model/confirmation";
import { Problem } from "../../model/problem";
import {
  PROJECT_DEFAULTS,
  PROJECT_LIMITS,
  type Project,
  type ProjectChange,
  type SavedProject,
  type Schedule,
} from "../../model/projects";
import { canAsk, confirm } from "../confirm";
import { addCrawlFlags, flagOf, inFlagTerms, wholeNumber } from "../flags";
import { projectLines } from "../project-lines";
import { getProject } from "../projects";
import { forgetGrant, rememberedStarts, rememberGrant } from "../remembered";
import { dataFolder, type Session, withSession } from "../session";
import { listOption, startsOf } from "../starts";
import { note, print, printJson, say } from "../terminal";
import { commandLine } from "../wording";

/** Put here by the build. */
declare const OPTION_SCHEMAS: object;

type ScheduleFlags = NonNullable<ProjectChange["schedule"]>;

interface SaveFlags extends ScheduleFlags, Omit<ProjectChange, "options" | "schedule" | "webhook"> {
  list?: string;
  schedule?: boolean;
  webhook?: string | false;
  reset?: string[];
  removeHeader?: string[];
  removeCookie?: string[];
  yes?: boolean;
  json?: boolean;
}

function addProjectFlags(command: Command): Command {
  const { keepRuns, scoreDrop } = PROJECT_DEFAULTS;
  return command
    .optionsGroup("Project:")
    .option("--name <NAME>", "What to call it (default: the host)")
    .addOption(new Option("--every <UNIT>", "Crawl it on a schedule").choices(["day", "week"]))
    .option("--on <DAY>", "The day of a weekly schedule (default: monday)")
    .option("--at <HH:MM>", "The time of day (default: 03:00)")
    .addOption(new Option("--cron <EXPRESSION>", "A schedule in cron's terms").conflicts(["every", "on", "at"]))
    .option("--time-zone <ZONE>", "The schedule's time zone (default: this machine's)")
    .option(
      "--keep-runs <N>",
      `How many runs to keep (default: ${keepRuns})`,
      wholeNumber("--keep-runs", 1, PROJECT_LIMITS.keepRuns),
    )
    .option(
      "--score-drop <N>",
      `The fall in score that raises an alert; 0 is never (default: ${scoreDrop})`,
      wholeNumber("--score-drop", 0, 100),
    )
    .option("--webhook <URL>", "Where to post alerts; a Slack webhook works")
    .option("--pages-frozen", "Add no page to the project's page list")
    .option("--dictionary-frozen", "Add no entry to the project's dictionary")
    .option("--json", "Print JSON")
    .addOption(listOption());
}

/**
 * The schedule that the flags ask for. What they leave out is taken from the present schedule, where it still applies.
 */
function scheduleOf(flags: SaveFlags, present: Schedule | null): ProjectChange["schedule"] {
  const { every, on, at, cron, timeZone } = flags;
  if (flags.schedule === false) return null;
  if ((every ?? on ?? at ?? cron ?? timeZone) === undefined) return undefined;
  const was: ScheduleFlags = present ?? {};
  const zone = { timeZone: timeZone ?? was.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone };
  if (cron !== undefined || (was.cron && (every ?? on ?? at) === undefined)) return { cron: cron ?? was.cron, ...zone };
  const unit = every ?? (on === undefined ? was.every : "week");
  if (!unit) throw new Problem("invalid", "A schedule needs --every day, --every week or --cron.");
  return { every: unit, on: on ?? (unit === "week" ? was.on : undefined), at: at ?? was.at, ...zone };
}

function changeOf(flags: SaveFlags, options: object, present: Schedule | null): ProjectChange {
  const { name, keepRuns, scoreDrop, pagesFrozen, dictionaryFrozen } = flags;
  const webhook = flags.webhook === false ? null : flags.webhook;
  const schedule = scheduleOf(flags, present);
  return { name, keepRuns, scoreDrop, pagesFrozen, dictionaryFrozen, webhook, schedule, options };
}

async function report(command: Command, { own }: Session, saved: SavedProject): Promise<void> {
  const { project, webhookSecret, notices } = saved;
  say(...notices.map(inFlagTerms));
  if (command.opts().json) return printJson(saved);
  await print(...projectLines(project));
  if (webhookSecret) await print("", `The webhook's signing secret, shown only now: ${webhookSecret}`);
  if (!own || !project.schedule) return;
  const { cidrs } = await grantFor(rememberedStarts(own.folder, project.id));
  const allow = cidrs.flatMap((cidr) => ["--allow-private", cidr]);
  note("", `Schedules fire only while a server runs: ${commandLine(command, "serve", ...allow)}`);
}

export function add(group: Command): void {
  const command = group
    .command("add")
    .description("Save a site with its options")
    .argument("[url...]", "Where to start");
  const typedOptions = addCrawlFlags(addProjectFlags(command));
  command.action(async (urls: string[], flags: SaveFlags) => {
    const { starts, options } = await startsOf(urls, flags.list);
    const more = options.urls?.length ? options.urls : undefined;
    const project = changeOf(flags, { ...options, urls: more, ...typedOptions() }, null);
    await withSession(command, { starts }, async (session) => {
      const saved = await session.client.call("POST /api/projects", { body: project });
      rememberGrant(session, saved.project.id);
      await report(command, session, saved);
    });
  });
}

/** Turns the names given to `--reset` into changes, as `max-pages` into `{ maxPages: null }`. */
function resets(names: string[]): object {
  const keys = names.flatMap((name) => {
    const flag = `--${name.replace(/^--/, "")}`;
    const key = Object.keys(OPTION_SCHEMAS).find((it) => it !== "url" && flagOf(it) === flag);
    if (flag === "--list") return ["urls", "mode"];
    if (!key) throw new Problem("invalid", `--reset takes a crawl option such as max-pages, not "${name}".`);
    return key;
  });
  return Object.fromEntries(keys.map((key) => [key, null]));
}

const collect = (name: string, all: string[] = []): string[] => [...all, name];

/** The saved headers and cookies to forget. `--reset header` forgets all, also when `--header` gives new ones. */
function removals(flags: SaveFlags, reset: object, { credentials }: Project): ProjectChange["remove"] {
  const { removeHeader = [], removeCookie = [] } = flags;
  const savedHeaders = credentials.headers.map((name) => name.toLowerCase());
  // A whole header or cookie may have been typed, and its value is a secret, so only what is saved is repeated.
  const unknown = (kind: string, saved: string[]): Problem =>
    new Problem("not-found", `This project has no ${kind} of that name; it has ${saved.join(", ") || "none"}.`);
  if (removeHeader.some((name) => !savedHeaders.includes(name.toLowerCase())))
    throw unknown("header", credentials.headers);
  if (removeCookie.some((name) => !credentials.cookies.includes(name))) throw unknown("cookie", credentials.cookies);
  return {
    headers: "headers" in reset ? credentials.headers : removeHeader,
    cookies: "cookies" in reset ? credentials.cookies : removeCookie,
  };
}

/** Warns of the items that were lost because a repeatable flag replaced a saved list. Users often expect it to add. */
function replacedItems({ options: before }: Project, { options: after }: Project, typed: object): string[] {
  const namesIn = (value: unknown): string[] => (Array.isArray(value) ? value : Object.keys(value ?? {}));
  return Object.entries(before).flatMap(([option, items]) => {
    if (!(option in typed) || typeof items !== "object") return [];
    const kept = new Set(namesIn(after[option as keyof typeof after]));
    const gone = namesIn(items).filter((name) => !kept.has(name));
    return gone.length ? `${flagOf(option)} replaces its whole list, which no longer has: ${gone.join(", ")}` : [];
  });
}

/** Saves a change. Where the server says that it would destroy something, the user is asked first. */
async function saveAsking(client: Client, id: string, change: ProjectChange): Promise<SavedProject> {
  try {
    return await client.call("PATCH /api/projects/:id", { id, body: change });
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== "unconfirmed") throw error;
    const losses = lossesIn(error);
    if (!canAsk()) throw new Problem("unconfirmed", `${losses} Nothing was changed; add --yes to go ahead.`);
    if (!(await confirm(losses))) throw new Problem("unconfirmed", "Nothing was changed.");
    return client.call("PATCH /api/projects/:id", { id, body: { ...change, confirm: true } });
  }
}

export function set(group: Command): void {
  const command = group
    .command("set")
    .description("Change a project; what is left out stays")
    .argument("<project>", "Its name or id");
  addProjectFlags(command)
    .option("--url <URL>", "Move it to another address")
    .addOption(new Option("--no-schedule", "End the schedule").conflicts(["every", "on", "at", "cron", "timeZone"]))
    .option("--no-webhook", "Post no more alerts")
    .option("--no-pages-frozen", "Thaw the page list")
    .option("--no-dictionary-frozen", "Thaw the dictionary")
    .option("--reset <OPTION>", "Take a crawl option back to its default (repeatable)", collect)
    .option("--remove-header <NAME>", "Forget a saved header (repeatable)", collect)
    .option("--remove-cookie <NAME>", "Forget a saved cookie (repeatable)", collect)
    .option("--yes", "Do not ask before runs are deleted or saved credentials are dropped");
  const typedOptions = addCrawlFlags(command);
  command.action(async (typed: string, flags: SaveFlags) => {
    const isMoved = flags.url !== undefined || flags.list !== undefined;
    const moved = isMoved ? await startsOf(flags.url === undefined ? [] : [flags.url], flags.list) : null;
    const place = moved && { url: moved.starts[0], ...(flags.list !== undefined && moved.options) };
    const reset = resets(flags.reset ?? []);
    const options = { ...reset, ...place, ...typedOptions() };
    await withSession(command, { starts: moved?.starts }, async (session) => {
      const before = await getProject(session.client, typed);
      const { id, schedule } = before;
      const change = {
        ...changeOf(flags, options, schedule),
        remove: removals(flags, reset, before),
        confirm: flags.yes,
      };
      const saved = await saveAsking(session.client, id, change);
      say(...replacedItems(before, saved.project, typedOptions()));
      if (moved && session.own) {
        forgetGrant(dataFolder(command), id);
        rememberGrant(session, id);
      }
      await report(command, session, saved);
    });
  });
}
