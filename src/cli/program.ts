import { Command } from "commander";
import { attach } from "./commands/attach";
import { audit } from "./commands/audit";
import { backup } from "./commands/backup";
import { cancel } from "./commands/cancel";
import { crawl } from "./commands/crawl";
import { remove } from "./commands/delete";
import { demo } from "./commands/demo";
import { exportCrawl } from "./commands/export";
import { list } from "./commands/list";
import { migration } from "./commands/migration";
import { opportunities } from "./commands/opportunities";
import { page } from "./commands/page";
import { probe } from "./commands/probe";
import { projectCommands } from "./commands/project-group";
import { render } from "./commands/render";
import { resume } from "./commands/resume";
import { serve } from "./commands/serve";
import { status } from "./commands/status";
import { table } from "./commands/table";
import { textCommands } from "./commands/text-group";
import { why } from "./commands/why";
import { say, setQuiet } from "./terminal";

declare const VERSION: string;

/** Each function adds one command. All load at every start, so they import what is heavy only when they run. */
const COMMANDS: Record<string, ((program: Command) => void)[]> = {
  "Fetch:": [crawl, page, probe, demo],
  "Stored crawls:": [list, status, exportCrawl, table, audit, why, resume, cancel, remove],
  "Analysis:": [attach, migration, opportunities],
  "Text:": textCommands,
  "Over time:": projectCommands,
  "Saved files:": [render],
  "Server:": [serve, backup],
};

const EXAMPLES = `
Examples:
  sitewalk example.com                    sitemap, data and report in a folder
  sitewalk example.com -o sitemap.xml     one file; its name gives the format
  sitewalk example.com --fail-on high     fail a build on serious findings
  sitewalk crawl --help                   every option of a crawl`;

export function createProgram(): Command {
  const program = new Command("sitewalk")
    .description("Crawl a site once, and get its sitemap, audit, markdown and more.")
    .usage("<url> [options]\n       sitewalk <command> [options]")
    .option("--data <DIR>", "The data folder (default: SITEWALK_DATA, or your user's data directory)")
    .option("--server <URL>", "Use a remote instance, with SITEWALK_TOKEN (default: SITEWALK_SERVER)")
    .option("-q, --quiet", "Print no progress or summary")
    .version(VERSION, "-V, --version", "Print the version")
    .helpOption("-h, --help", "Print this help")
    .addHelpText("after", EXAMPLES)
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (it) => `${it.name()} ${it.usage().replace(/\[options\] ?/, "")}`,
    })
    .configureOutput({
      outputError: (text) =>
        say(
          text
            .trim()
            .replace(/^error/, "sitewalk")
            .replaceAll("\n", " "),
        ),
    })
    .hook("preAction", (it) => setQuiet(Boolean(it.opts().quiet)))
    .exitOverride();
  program.commandsGroup("Help:").helpCommand("help [command]", "Print a command's help");
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program;
}

/** `sitewalk <url>` is a crawl, but a bare word is a command, so that a mistyped one is not taken for a host. */
export function withDefaultCommand(args: string[]): string[] {
  let at = 0;
  while (/^(--data|--server|--quiet$|-q$)/.test(args[at] ?? "")) at += /^--(data|server)$/.test(args[at]!) ? 2 : 1;
  const first = args[at] ?? "help";
  const isCommand = /^([a-z][a-z-]*|-h|--help|-V|--version)$/.test(first) && first !== "localhost";
  return isCommand ? args : ["crawl", ...args];
}
