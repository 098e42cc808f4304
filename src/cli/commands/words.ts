import { type Command, Option } from "commander";
import type { Client } from "../../client/client";
import { FORMATS, type Format, hasFormat } from "../../model/formats";
import type { OptionsInput } from "../../model/options";
import { Problem } from "../../model/problem";
import { PROJECT_LIMITS } from "../../model/projects";
import type { LanguageCounts, WordReport } from "../../model/word-counts";
import { typedUrl } from "../../web/url";
import { checkCompleteness } from "../completeness";
import {
  addOutputFlags,
  type OutputFlags,
  outputArguments,
  storedExporter,
  type Target,
  targetsOf,
  writeTargets,
} from "../exports";
import { addCrawlFlags } from "../flags";
import { isFolder } from "../output";
import { withProject } from "../projects";
import { withResumed } from "../resuming";
import { awaitCrawl, startCrawl } from "../run";
import { type Session, withSession } from "../session";
import { listOption, startsOf } from "../starts";
import { summaryLines } from "../summary";
import { note, print, printJson, say } from "../terminal";
import { rowLines, totalLines } from "../word-lines";

interface Flags extends OutputFlags {
  scan?: boolean;
  project?: string;
  crawl?: string;
  resume?: string;
  language?: string;
  list?: string;
  by?: "pages" | "prefixes";
  json?: boolean;
}

const PAGE = 1000;

const CRAWL_FLAGS: (keyof OptionsInput)[] = [
  ...(["mode", "maxPages", "maxDepth", "follow", "wpTypes", "fresh", "wholeSite", "subdomains"] as const),
  ...(["include", "exclude", "ignoreRobots", "ignoreSitemaps", "delayMs", "concurrency", "timeoutMs"] as const),
  ...(["maxRedirects", "userAgent", "headers", "auth", "cookies", "proxy", "wordAttributes", "wordScripts"] as const),
  ...(["keep", "drop", "documents", "skipDocuments"] as const),
];

/** Here a `.csv` file, a folder or stdout means the counts. */
function usualFormat(output: string): Format | undefined {
  if (/\.xliff$/i.test(output)) return "xliff";
  return output === "-" || /\.csv$/i.test(output) || isFolder(output) ? "words-csv" : undefined;
}

function targetsFor(flags: Flags): Target[] {
  const targets = targetsOf(flags, flags.list, usualFormat) ?? [];
  for (const { format } of targets) {
    if (flags.crawl || flags.resume || hasFormat(format, flags.scan ? "scan" : "discovery")) continue;
    throw new Problem("invalid", `A discovery stores no text to write ${FORMATS[format].fileName} from; add --scan.`);
  }
  return targets;
}

/** The report, with every row of the lists that are wanted. */
async function reportOf(client: Client, id: string, { by, json }: Flags): Promise<WordReport> {
  const get = (offset: number, limit: number): Promise<WordReport> =>
    client.call("GET /api/crawls/:id/words", { id, query: { offset, limit } });
  const report = await get(0, 0);
  const total = json ? Math.max(report.pages.total, report.prefixes.total) : by ? report[by].total : 0;
  for (let offset = 0; offset < total; offset += PAGE) {
    const more = await get(offset, PAGE);
    for (const list of ["pages", "prefixes"] as const) report[list].rows.push(...more[list].rows);
  }
  return report;
}

function languageNamed({ languages }: WordReport, typed: string): LanguageCounts {
  const found = languages.find(({ language }) => language.toLowerCase() === typed.toLowerCase().replaceAll("_", "-"));
  if (found) return found;
  if (languages.length === 0) throw new Problem("conflict", "This count does not tell languages apart; count again.");
  throw new Problem(
    "invalid",
    `No page is in "${typed}"; the site has ${languages.map((it) => it.language).join(", ")}.`,
  );
}

async function show({ client }: Session, id: string, flags: Flags, targets: Target[]): Promise<void> {
  const report = await reportOf(client, id, flags);
  checkCompleteness(report.completeness, flags.partial);
  const only = flags.language === undefined ? undefined : languageNamed(report, flags.language);
  const rows = flags.by
    ? report[flags.by].rows.filter(({ language }) => !only || !language || language === only.language)
    : [];
  const totals = totalLines(report, only);
  const lines = rows.length > 0 ? [...rowLines(rows), "", ...totals] : totals;
  if (targets.some(({ path }) => path === null)) note(...totals);
  else if (flags.json) await printJson({ id, ...report });
  else for (let at = 0; at < lines.length; at += PAGE) await print(...lines.slice(at, at + PAGE));
  if (!only && report.languages.length > 1 && targets.some(({ format }) => format.startsWith("xliff2"))) {
    say(`XLIFF 2.0 holds one language, which here is ${report.language}; --language chooses another.`);
  }
  await writeTargets(targets, storedExporter(client, id, false, { language: only?.language }));
}

/** Follows a count to its end, and shows it. */
async function finish(command: Command, session: Session, id: string, flags: Flags, targets: Target[]): Promise<void> {
  const { by, language, json } = flags;
  const shown = [by && ["--by", by], language && ["--language", language], json && ["--json"]];
  const carryOn = ["words", "--resume", id, ...outputArguments(flags), ...shown.flatMap((flag) => flag || [])];
  const status = await awaitCrawl(command, session, id, carryOn);
  if (!status?.summary) return;
  // A quote made from part of a site is wrong, so this is said even to --quiet.
  (status.summary.truncated ? say : note)(...summaryLines({ ...status, audit: null }), "");
  await show(session, id, flags, targets);
}

/** The project that a scan's one argument names, or whose URL it is. */
async function projectFor(command: Command, typed: string): Promise<string | undefined> {
  const { projects } = await withSession(command, {}, ({ client }) =>
    client.call("GET /api/projects", { query: { limit: PROJECT_LIMITS.projects } }),
  );
  const named = projects.find(({ id, name }) => id === typed || name === typed);
  const found = named ? [named] : projects.filter(({ url }) => url === typedUrl(typed).href);
  if (found.length < 2) return found[0]?.id;
  throw new Problem("invalid", `${found.length} projects have that URL; name one with --project.`);
}

export function words(program: Command): void {
  const command = program
    .command("words")
    .summary("Count a site's words and repetitions, to quote a translation")
    .description(
      "Count a site's words and repetitions. Without --scan it counts from nothing, and stores no text. With it, text goes into the dictionary of the project with this name or URL, and what is new is reported.",
    )
    .argument("[url...]", "Where to start")
    .option("--scan", "Keep the text, for XLIFF and for the project's dictionary")
    .option("--project <NAME>", "Use this project's saved options and, with --scan, its dictionary")
    .addOption(
      new Option("--crawl <ID>", "Show the counts of a stored crawl, with no fetch").conflicts([
        "scan",
        "project",
        "list",
      ]),
    )
    .addOption(
      new Option("--resume <ID>", "Carry on with a paused count").conflicts(["scan", "project", "list", "crawl"]),
    );
  addOutputFlags(command, { all: false })
    .addOption(new Option("--by <ROWS>", "List each page's or each path's words too").choices(["pages", "prefixes"]))
    .option("--language <TAG>", "Show only this language of the site, and put only it in XLIFF")
    .option("--json", "Print JSON")
    .addOption(listOption());
  const typedOptions = addCrawlFlags(command, CRAWL_FLAGS);

  command.action(async (urls: string[], flags: Flags) => {
    const targets = targetsFor(flags);
    const { crawl, resume } = flags;
    if ((crawl ?? resume) !== undefined && urls.length > 0) {
      throw new Problem("invalid", `Give either a URL or ${crawl === undefined ? "--resume" : "--crawl"}, not both.`);
    }
    if (crawl !== undefined) return withSession(command, {}, (session) => show(session, crawl, flags, targets));
    if (resume !== undefined)
      return withResumed(command, resume, (session) => finish(command, session, resume, flags, targets));
    const mayName = flags.scan && !flags.project && !flags.list && urls.length === 1;
    const named = mayName ? await projectFor(command, urls[0]!) : undefined;
    const project = named ?? flags.project;
    const usesSaved = named || (project && urls.length === 0 && !flags.list);
    const { starts, options } = usesSaved ? { starts: [], options: {} } : await startsOf(urls, flags.list);
    const count = async (session: Session, projectId?: string): Promise<void> => {
      const body: OptionsInput = {
        url: starts[0],
        ...options,
        ...typedOptions(),
        words: flags.scan ? "scan" : "discovery",
      };
      await finish(command, session, await startCrawl(session, body, projectId), flags, targets);
    };
    if (project) {
      return withProject(command, project, (session, { id }) => count(session, id), starts);
    }
    if (flags.scan)
      say("No project has this URL, so every entry is new; `sitewalk project add` gives it a dictionary.");
    await withSession(command, { starts }, count);
  });
}
