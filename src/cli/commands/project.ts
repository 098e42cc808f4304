import type { Command } from "commander";
import { Problem } from "../../model/problem";
import { counted } from "../../model/wording";
import { wholeNumber } from "../flags";
import { alertLines, projectLines, projectTable, runTable } from "../project-lines";
import { getProject } from "../projects";
import { forgetGrant } from "../remembered";
import { dataFolder, withSession } from "../session";
import { note, print, printJson } from "../terminal";
import { wakeAll } from "../wake";
import { run } from "./project-run";
import { add, set } from "./project-save";

const NAMED = ["<project>", "Its name or id"] as const;

async function printList<T>(items: T[], json: boolean, none: string, lines: (items: T[]) => string[]): Promise<void> {
  if (json) await printJson(items);
  else if (items.length) await print(...lines(items));
  else note(none);
}

function list(group: Command): void {
  group
    .command("list")
    .description("List your projects")
    .option("--json", "Print JSON")
    .action(async ({ json }, command) => {
      const { projects } = await withSession(command, {}, ({ client }) => client.call("GET /api/projects"));
      await printList(projects, json, "There are no projects yet.", projectTable);
    });
}

function show(group: Command): void {
  group
    .command("show")
    .description("Show a project's settings and last run")
    .argument(...NAMED)
    .option("--json", "Print JSON")
    .action(async (typed: string, { json }, command) => {
      const project = await withSession(command, {}, ({ client }) => getProject(client, typed));
      await (json ? printJson(project) : print(...projectLines(project)));
    });
}

function history(group: Command): void {
  group
    .command("history")
    .description("List a project's runs, newest first")
    .argument(...NAMED)
    .option("--extra", "List the runs that had options of their own instead")
    .option("--json", "Print JSON")
    .action(async (typed: string, { extra, json }, command) => {
      const { runs } = await withSession(command, {}, ({ client }) =>
        client.call("GET /api/projects/:id/runs", { id: typed, query: { extra, limit: 1000 } }),
      );
      await printList(runs, json, "There are no runs yet.", runTable);
    });
}

function alerts(group: Command): void {
  group
    .command("alerts")
    .description("List the alerts of one project, or of all, newest first")
    .argument("[project]", NAMED[1])
    .option("--limit <N>", "Most alerts to list", wholeNumber("--limit", 1, 1000), 20)
    .option("--json", "Print JSON")
    .action(async (typed: string | undefined, { limit, json }, command) => {
      const found = await withSession(command, {}, ({ client }) =>
        typed === undefined
          ? client.call("GET /api/alerts", { query: { limit } })
          : client.call("GET /api/projects/:id/alerts", { id: typed, query: { limit } }),
      );
      await printList(found.alerts, json, "There are no alerts.", (all) => all.flatMap(alertLines));
    });
}

function muting(group: Command, verb: "mute" | "unmute", description: string): void {
  group
    .command(verb)
    .description(description)
    .argument(...NAMED)
    .argument("<rule...>", "RULE, or RULE:REGEX for matching URLs")
    .action((typed: string, rules: string[], _flags, command) =>
      withSession(command, {}, async ({ client }) => {
        const { id, options } = await getProject(client, typed);
        const unknown = verb === "unmute" ? rules.find((rule) => !options.mute?.includes(rule)) : undefined;
        if (unknown !== undefined) throw new Problem("not-found", `This project does not mute "${unknown}".`);
        const change = { [verb === "mute" ? "add" : "remove"]: { mute: rules } };
        const { mute } = (await client.call("PATCH /api/projects/:id", { id, body: change })).project.options;
        note(mute?.length ? `Muted from the next run: ${mute.join(", ")}` : "No rule is muted.");
      }),
    );
}

function mutes(group: Command): void {
  muting(group, "mute", "Silence audit rules in a project");
  muting(group, "unmute", "Hear audit rules again");
}

function testWebhook(group: Command): void {
  group
    .command("test-webhook")
    .description("Post a sample alert to a project's webhook")
    .argument(...NAMED)
    .action(async (typed: string, _flags, command) => {
      const { error } = await withSession(command, { starts: [] }, ({ client }) =>
        client.call("POST /api/projects/:id/webhook/test", { id: typed }),
      );
      if (error) throw new Problem("unreachable", error);
      note("The webhook took it.");
    });
}

function remove(group: Command): void {
  group
    .command("delete")
    .description("Delete a project, with its runs and alerts")
    .argument(...NAMED)
    .action((typed: string, _flags, command) =>
      withSession(command, {}, async ({ client }) => {
        const { id, name } = await getProject(client, typed);
        await client.call("DELETE /api/projects/:id", { id });
        forgetGrant(dataFolder(command), id);
        note(`Deleted ${name}.`);
      }),
    );
}

function wake(group: Command): void {
  group
    .command("wake")
    .description("Set schedules and unfinished crawls going again, after a restore of D1")
    .action((_flags, command) =>
      withSession(command, {}, async ({ client }) => {
        const { projects, crawls } = await wakeAll(client);
        note(`Woke ${counted(projects, "project")} and ${counted(crawls, "crawl")}.`);
      }),
    );
}

export function project(program: Command): void {
  const group = program.command("project").description("Watch a site: saved options, a schedule, a history and alerts");
  for (const addCommand of [add, list, show, set, run, history, alerts, mutes, testWebhook, remove, wake])
    addCommand(group);
}
