import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Client } from "../client/client";
import type { ExportQuery } from "../client/types";
import type { TextOptions } from "../model/chunks";
import type { Completeness } from "../model/completeness";
import { FORMAT_NAMES, FORMATS, type Format } from "../model/formats";
import type { Letterhead } from "../model/letterhead";
import { Problem } from "../model/problem";
import { checkCompleteness, mayReplaceFiles, tellNotice } from "./completeness";
import { EXIT } from "./exit";
import { addLetterheadFlags, type LetterheadFlags, letterheadArguments, letterheadOf } from "./letterhead";
import { type Chunks, checkWritable, isFolder, isSpecial, writeFiles, writeStdout } from "./output";
import { note, say } from "./terminal";
import { addTextFlags, textArguments, textOptionsOf } from "./text-flags";
import { table } from "./wording";

export interface OutputFlags extends LetterheadFlags, TextOptions {
  format?: Format[];
  output?: string[];
  all?: boolean;
  partial?: boolean;
}

/** One format, for a file or for stdout. */
export interface Target {
  format: Format;
  path: string | null;
  /** The user named only a folder, so this file may be skipped if the crawl has nothing to put in it. */
  isOptional?: boolean;
  acceptsPartial?: boolean;
  letterhead?: Letterhead;
  text?: TextOptions;
}

/** The exports of one crawl, stored or saved. */
export interface Exporter {
  completeness(): Promise<Completeness>;
  /** `parts` is the number of files under a sitemap's index. */
  open(target: Target, part?: number): Promise<{ body: Chunks; parts: number }>;
}

const isReport = (format: Format): format is "html" | "pdf" => format === "html" || format === "pdf";

const FOLDER_FORMATS: Format[] = ["sitemap", "json", "html"];

export function addOutputFlags(command: Command, { all = true } = {}): Command {
  const format = new Option("-f, --format <FORMAT>", "What to write (see Formats); alone, it goes to stdout");
  const formats = FORMAT_NAMES.map((name) => [name, FORMATS[name].description]);
  command
    .optionsGroup("Output:")
    .addOption(format.argParser<Format[]>((name, earlier = []) => [...earlier, formatNamed(name)]));
  command.option(
    "-o, --output <FILE>",
    "Where to write; its name gives the format unless --format does (repeatable)",
    (path: string, earlier: string[] = []) => [...earlier, path],
  );
  if (all) command.option("--all", "List noindex pages and duplicates too");
  command.option("--partial", "Accept a crawl that broke off or met a cap: replace files with it, and exit with 0");
  addTextFlags(command);
  addLetterheadFlags(command);
  return command.addHelpText("after", ["\nFormats:", ...table(formats, "  ")].join("\n"));
}

/** The output flags as they were typed, for a command that the user can paste. */
export function outputArguments({ format = [], output = [], all, partial, ...flags }: OutputFlags): string[] {
  return [
    ...format.flatMap((name) => ["--format", name]),
    ...output.flatMap((path) => ["-o", path]),
    ...(all ? ["--all"] : []),
    ...(partial ? ["--partial"] : []),
    ...textArguments(flags),
    ...letterheadArguments(flags),
  ];
}

function formatNamed(name: string): Format {
  const format = FORMAT_NAMES.find((it) => it === name.toLowerCase());
  if (!format) throw new Problem("invalid", `"${name}" is not a format; choose from ${FORMAT_NAMES.join(", ")}.`);
  return format;
}

function formatOfFile(path: string): Format {
  const name = basename(path).toLowerCase();
  const format =
    FORMAT_NAMES.find((it) => FORMATS[it].fileName === name) ??
    FORMAT_NAMES.find((it) => `.${FORMATS[it].extension}` === extname(name));
  if (!format) throw new Problem("invalid", `The name ${path} does not say which format to write; add --format.`);
  return format;
}

export const folderTargets = (folder: string, formats = FOLDER_FORMATS): Target[] =>
  formats.map((format) => ({ format, path: join(folder, FORMATS[format].fileName), isOptional: formats.length > 1 }));

/**
 * The targets that the flags ask for, or null if they ask for none. They are checked before any work is done. `input`
 * is a file that the command reads, which must not be overwritten. `usualFormat` lets a command choose the format from
 * an output's name when there is no `--format`.
 */
export function targetsOf(
  { format: formats = [], output: outputs = [], partial, ...flags }: OutputFlags,
  input?: string,
  usualFormat?: (output: string) => Format | undefined,
): Target[] | null {
  const letterhead = letterheadOf(flags);
  if (formats.length + outputs.length === 0) {
    textOptionsOf(flags, []);
    return null;
  }
  const targets = pairsOf(formats, outputs.length > 0 ? outputs : ["-"]).flatMap(([format, output]) =>
    targetsAt(output, format ?? usualFormat?.(output), input),
  );
  const places = targets.map(({ path }) => (path === null ? "stdout" : resolve(path)));
  const repeated = places.find((place, at) => places.indexOf(place) < at);
  if (repeated) throw new Problem("invalid", `The outputs name ${repeated} twice.`);
  if (letterhead && !targets.some(({ format }) => isReport(format)))
    throw new Problem("invalid", "A logo, a name and a note are for the report; add -o report.html or -o report.pdf.");
  const text = textOptionsOf(
    flags,
    targets.map(({ format }) => format),
  );
  return targets.map((target) => ({ ...target, acceptsPartial: partial, letterhead, text }));
}

/** One format goes to every output, and several formats into one folder. Otherwise they pair up in order. */
function pairsOf(formats: Format[], outputs: string[]): [Format | undefined, string][] {
  if (formats.length <= 1) return outputs.map((output) => [formats[0], output]);
  if (outputs.length === 1 && isFolder(outputs[0]!)) return formats.map((format) => [format, outputs[0]!]);
  if (outputs.length === formats.length) return formats.map((format, at) => [format, outputs[at]!]);
  throw new Problem("invalid", "Give one --format for each --output, or one folder for all the formats.");
}

function targetsAt(output: string, format: Format | undefined, input?: string): Target[] {
  if (output === "") throw new Problem("invalid", "--output needs a file's name.");
  if (output === "-") {
    if (format && process.stdout.isTTY && !FORMATS[format].contentType.includes("charset")) {
      throw new Problem("invalid", `The ${format} format is not text; add -o ${FORMATS[format].fileName}.`);
    }
    return [{ format: format ?? "json", path: null }];
  }
  checkWritable(output, input);
  if (!isFolder(output)) return [{ format: format ?? formatOfFile(output), path: output }];
  const targets = folderTargets(output, format && [format]);
  for (const { path } of targets) checkWritable(path!, input);
  return targets;
}

/** `query` holds further parameters of the export, such as an XLIFF's language. */
export const storedExporter = (client: Client, id: string, all?: boolean, query: ExportQuery = {}): Exporter => ({
  completeness: async () => (await client.call("GET /api/crawls/:id/summary", { id })).completeness,
  async open({ format, letterhead, text }, part) {
    const download = await (letterhead && isReport(format)
      ? client.report(id, { format, ...letterhead })
      : client.download(id, { ...query, ...text, format, all, part }));
    if (download.notice) tellNotice(download.notice);
    return download;
  },
});

async function* filesOf(exporter: Exporter, target: Target, path: string): AsyncIterable<[string, Chunks]> {
  const { body, parts } = await exporter.open(target);
  if (parts > 1 && isSpecial(path)) throw splitSitemap(parts);
  const paths = Array.from({ length: parts > 1 ? parts : 0 }, (_, at) => join(dirname(path), `sitemap-${at + 1}.xml`));
  // An existing sitemap-N.xml is overwritten only if the index is being overwritten too.
  const taken = paths.find((it) => it === join(path) || (!existsSync(path) && existsSync(it)));
  if (taken)
    throw new Problem("conflict", `The sitemap is split and needs the name ${taken}; write to another folder.`);
  yield [path, body];
  for (const [at, part] of paths.entries()) yield [part, (await exporter.open(target, at + 1)).body];
}

const splitSitemap = (parts: number): Problem =>
  new Problem("invalid", `The sitemap is an index and ${parts} files; export it with -o sitemap.xml.`);

const wouldReplace = ({ path }: Target): boolean => path !== null && existsSync(path) && !isSpecial(path);

async function writeTarget(target: Target, exporter: Exporter): Promise<void> {
  const { path } = target;
  if (path) return note(`Wrote ${(await writeFiles(filesOf(exporter, target, path))).join(", ")}`);
  const { body, parts } = await exporter.open(target);
  if (parts > 1) throw splitSitemap(parts);
  await writeStdout(body);
}

/** Writes each target. An existing file is kept if the result lacks pages for a reason that the user did not choose. */
export async function writeTargets(targets: Target[], exporter: Exporter): Promise<void> {
  if (targets.length === 0) return;
  const completeness = await exporter.completeness();
  checkCompleteness(completeness, targets[0]!.acceptsPartial);
  let emptiness: Problem | null = null;
  for (const target of targets) {
    if (wouldReplace(target) && !mayReplaceFiles(completeness) && !target.acceptsPartial) {
      say(`Left ${target.path} as it was; --partial replaces it with this result.`);
      process.exitCode ||= EXIT.partial;
      continue;
    }
    try {
      await writeTarget(target, exporter);
    } catch (error) {
      // A site with nothing to put in a sitemap still gets its other files.
      if (!(error instanceof Problem) || error.code !== "no-pages") throw error;
      if (target.isOptional && !wouldReplace(target)) say(`Left out ${target.path}: ${error.message}`);
      else emptiness ??= error;
    }
  }
  if (emptiness) throw emptiness;
}
