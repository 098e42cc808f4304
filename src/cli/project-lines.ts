import { type Alert, type Project, type Run, type RunChanges, runOutcome, type Schedule } from "../model/projects";
import { counted, grouped } from "../model/wording";
import { flagOf, inFlagTerms } from "./flags";
import { table } from "./wording";

export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(+time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export const signed = (value: number): string => `${value > 0 ? "+" : ""}${value}`;

function scheduleText(schedule: Schedule | null): string {
  if (!schedule) return "none";
  if ("cron" in schedule) return `cron ${schedule.cron}, ${schedule.timeZone}`;
  return `every ${schedule.every === "week" ? schedule.on : "day"} at ${schedule.at}, ${schedule.timeZone}`;
}

const scoreOf = (run: Run | null): string => String(run?.audit?.scores.overall ?? "-");
const lastRunText = (run: Run | null): string => (run ? `${localTime(run.createdAt)} ${runOutcome(run)}` : "none");

export const projectTable = (projects: Project[]): string[] =>
  table([
    ["NAME", "SCORE", "LAST RUN", "SCHEDULE", "URL"],
    ...projects.map((it) => [
      it.name,
      scoreOf(it.lastComplete),
      lastRunText(it.lastRun),
      scheduleText(it.schedule),
      it.url,
    ]),
  ]);

function optionText([name, value]: [string, unknown]): string {
  return value === true ? flagOf(name) : `${flagOf(name)} ${JSON.stringify(value)}`;
}

export function projectLines(project: Project): string[] {
  const { auth, headers, cookies, proxy } = project.credentials;
  const credentials = [
    ...(auth ? ["basic authentication"] : []),
    ...headers.map((name) => `header ${name}`),
    ...cookies.map((name) => `cookie ${name}`),
    ...(proxy ? ["proxy"] : []),
  ];
  const frozen = [project.pagesFrozen && "page list", project.dictionaryFrozen && "dictionary"].filter(Boolean);
  const rows = {
    Name: project.name,
    Id: project.id,
    URL: project.url,
    List: project.listedUrls > 0 && counted(project.listedUrls, "URL"),
    Options: Object.entries(project.options).map(optionText).join(" "),
    Credentials: credentials.join(", "),
    Schedule: scheduleText(project.schedule),
    "Next run": project.nextRunAt && `${localTime(project.nextRunAt)} local time`,
    Keeps: counted(project.keepRuns, "run"),
    "Score alert": project.scoreDrop ? `on a fall of ${project.scoreDrop} or more` : "never",
    Webhook: project.webhook && `${project.webhook.origin}/…`,
    Frozen: frozen.join(", "),
    "Last run": project.lastRun && `${lastRunText(project.lastRun)} (${project.lastRun.id})`,
    Score: project.lastComplete && scoreOf(project.lastComplete),
  };
  return table(Object.entries(rows).flatMap(([label, value]) => (value ? [[`${label}:`, value]] : [])));
}

export function changesText(changes: RunChanges): string {
  const { score, added, removed, changed, noLongerIndexable, newFindings, fixedFindings } = changes;
  const parts = [
    score && `score ${signed(score)}`,
    added && `${grouped(added)} added`,
    removed && `${grouped(removed)} removed`,
    changed && `${grouped(changed)} changed`,
    noLongerIndexable && `${grouped(noLongerIndexable)} no longer indexable`,
    newFindings && counted(newFindings, "new finding"),
    fixedFindings && `${grouped(fixedFindings)} fixed`,
  ];
  return parts.filter(Boolean).join(", ") || "no change";
}

export const runTable = (runs: Run[]): string[] =>
  table([
    ["ID", "STARTED", "BY", "STATE", "PAGES", "SCORE", "SINCE THE RUN BEFORE"],
    ...runs.map((run) => [
      run.id,
      localTime(run.createdAt),
      run.scheduled ? "schedule" : "request",
      runOutcome(run),
      grouped(run.pages),
      scoreOf(run),
      run.changes ? changesText(run.changes) : inFlagTerms(run.trouble ?? "-"),
    ]),
  ]);

export function alertLines({ project, run, createdAt, reasons, delivery }: Alert): string[] {
  const retry = delivery?.state === "pending" ? "It will be tried again." : "It was given up.";
  return [
    `Alert for ${project.name}, ${localTime(createdAt)}${run ? `, run ${run}` : ""}:`,
    ...reasons.flatMap(({ message, count, pages }) => [
      `  ${inFlagTerms(message)}`,
      ...pages.map(({ url, detail }) => `    ${url}${detail ? ` (${detail})` : ""}`),
      ...(count > pages.length ? [`    and ${grouped(count - pages.length)} more`] : []),
    ]),
    ...(delivery?.error ? [`  ${delivery.error} ${retry}`] : []),
  ];
}
