// A trouble is why a run says nothing about the site's pages. Each cause is reported once, until a run is good again.
import { isSameSite } from "../audit/compare/facts";
import type { CrawlStatus } from "../model/api";
import type { Summary } from "../model/export";
import type { Alert, AlertReason } from "../model/projects";
import type { LatestSightings } from "../model/sightings";
import type { ProjectRow } from "../store/projects";
import { findRun } from "../store/projects-runs";
import { findWatch, saveWatch, type WatchRow } from "../store/watches";
import { raise } from "./alerts";

type StopReason = NonNullable<CrawlStatus["reason"]>;

export interface Trouble {
  kind: "run-failed" | "moved";
  /** Equal for troubles that are the same news. */
  cause: string;
  message: string;
}

export const failure = (cause: string, message: string): Trouble => ({ kind: "run-failed", cause, message });

/**
 * Every failure of the start URL has the code `unreachable`, and only its message says which it was. These are not
 * outages, so each is news after one. The first two are named as the gaps of a run that broke off for the same reason.
 */
const START_FAILURES: [cause: string, inMessage: RegExp][] = [
  ["credentials", / answered HTTP 401\b/],
  ["blocked", / answered HTTP 403\b| bot challenge | kept answering 429\b/],
  ["missing", / answered HTTP (404|410)\b/],
  ["redirect-loop", / redirects in a loop/],
];

export function failedRun({ code, message }: StopReason): Trouble {
  const known = code === "unreachable" ? START_FAILURES.find(([, inMessage]) => inMessage.test(message)) : undefined;
  return failure(known?.[0] ?? code, `The run failed: ${message}`);
}

export const stall = ({ code, message }: StopReason): Trouble => failure(code, `The run stopped: ${message}`);

export const RECOVERY: AlertReason = {
  kind: "recovered",
  message: "The site was crawled without trouble again.",
  count: 0,
  pages: [],
};

export function breakOff({ completeness: { state, gaps } }: Summary): Trouble | null {
  if (state !== "broken") return null;
  const { cause, message } = gaps[0]!;
  // An outage that breaks one run off makes the next one fail at its start.
  return failure(cause === "host-down" ? "unreachable" : cause, `The run broke off: ${message}`);
}

/** The start leads to a host that is neither the project's own, nor the one where it led before. */
export function move({ mode, requestedUrl, startUrl }: Summary, latest: LatestSightings | null): Trouble | null {
  if (mode === "list" || latest?.url !== requestedUrl) return null;
  if (isSameSite(startUrl, requestedUrl) || isSameSite(startUrl, latest.startUrl)) return null;
  const message = `The start URL now leads to ${startUrl} on another host. If the site has moved, change the project's URL.`;
  return { kind: "moved", cause: "moved", message };
}

const reasonOf = ({ kind, message }: Trouble, { url }: ProjectRow): AlertReason => ({
  kind,
  message,
  count: 1,
  pages: [{ url }],
});

/** The same whether the alert is posted before it can be stored, or after. */
const alertId = (run: string, { cause }: Trouble): string => `${run}-${cause}`;

/** The writes that raise an alert, unless this cause has been reported since the last good run. */
export function reportTrouble(
  db: D1Database,
  project: ProjectRow,
  watch: WatchRow,
  run: string | null,
  trouble: Trouble,
): D1PreparedStatement[] {
  if (watch.troubles.includes(trouble.cause)) return [];
  return [
    ...raise(db, project, run, [reasonOf(trouble, project)], run ? alertId(run, trouble) : undefined),
    saveWatch(db, { ...watch, troubles: [...watch.troubles, trouble.cause] }),
  ];
}

/** The alert that a run's pause will raise once it is stored, if it will raise one. */
export async function unreportedStall(
  db: D1Database,
  project: ProjectRow,
  id: string,
  reason: StopReason,
): Promise<Omit<Alert, "delivery"> | null> {
  const trouble = stall(reason);
  const [run, watch] = await Promise.all([findRun(db, project.id, id), findWatch(db, project.id)]);
  if (!run || run.extra || run.summary || watch.troubles.includes(trouble.cause)) return null;
  return {
    id: alertId(id, trouble),
    project: { id: project.id, name: project.name },
    run: id,
    createdAt: new Date().toISOString(),
    reasons: [reasonOf(trouble, project)],
  };
}
