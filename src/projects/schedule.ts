import { Problem } from "../model/problem";
import { type ProjectChange, type Schedule, WEEKDAYS } from "../model/projects";

type Typed = NonNullable<ProjectChange["schedule"]>;

const invalid = (sentence: string): never => {
  throw new Problem("invalid", sentence);
};

function readZone(zone: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: zone.trim() }).resolvedOptions().timeZone;
  } catch {
    return invalid(`"${zone}" is not a time zone; use a name such as Europe/Berlin or UTC.`);
  }
}

function readTime(time: string): string {
  const [, hour, minute] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(time.trim()) ?? [];
  return hour ? `${hour.padStart(2, "0")}:${minute}` : invalid(`"${time}" is not a time from 00:00 to 23:59.`);
}

function readDay(day: string): (typeof WEEKDAYS)[number] {
  const typed = day.trim().toLowerCase();
  const found = WEEKDAYS.find((name) => typed.length >= 3 && name.startsWith(typed));
  return found ?? invalid(`"${day}" is not a day of the week.`);
}

/** Fills in a schedule's defaults, or says what is wrong with it. */
export function readSchedule({ every, on, at, cron, timeZone: zone = "UTC" }: Typed): Schedule {
  const timeZone = readZone(zone);
  if (cron !== undefined) {
    if (every ?? on ?? at) invalid('Besides "cron", a schedule takes only a time zone, and not "every", "on" or "at".');
    return { cron: cron.trim().replace(/\s+/g, " "), timeZone };
  }
  if (!every) return invalid('A schedule needs "every" or "cron".');
  if (every === "week") return { every, on: readDay(on ?? "monday"), at: readTime(at ?? "03:00"), timeZone };
  if (on !== undefined) invalid("A daily schedule takes no day of the week.");
  return { every, at: readTime(at ?? "03:00"), timeZone };
}

function cronOf(schedule: Schedule): string {
  if ("cron" in schedule) return schedule.cron;
  const [hour, minute] = schedule.at.split(":").map(Number);
  return `${minute} ${hour} * * ${schedule.every === "week" ? WEEKDAYS.indexOf(schedule.on) : "*"}`;
}

/** The first time after `after` that a schedule names. */
export async function nextRun(schedule: Schedule, after: number): Promise<number> {
  const { Cron } = await import("croner");
  const pattern = cronOf(schedule);
  let next: Date | null;
  try {
    // croner would take a pattern with a colon for a single date.
    if (pattern.includes(":")) throw new Error("it has a colon");
    next = new Cron(pattern, { timezone: schedule.timeZone, mode: "5-or-6-parts" }).nextRun(new Date(after));
  } catch (error) {
    const cause = (error as Error).message.replace(/^\w+: /, "").replace(/\.$/, "");
    return invalid(`"${pattern}" is not a cron expression: ${cause}.`);
  }
  return next?.getTime() ?? invalid(`The cron expression "${pattern}" names no time to come.`);
}
