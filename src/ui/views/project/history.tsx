import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import { PROJECT_LIMITS, type Run, type RunChanges, runOutcome } from "../../../model/projects";
import { counted } from "../../../model/wording";
import { withLabels } from "../../core/labels";
import { useApi } from "../../core/load";
import { moment } from "../../core/wording";
import { Icon } from "../../parts/icon";
import { Card, useFirst } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { Badge, Delta, Ring, StateBadge } from "../../parts/marks";
import { Await, Empty } from "../../parts/states";
import type { ProjectProps } from "./props";
import { Trend } from "./trend";

function describeChanges({
  added,
  removed,
  changed,
  noLongerIndexable,
  newFindings,
  fixedFindings,
}: RunChanges): string {
  const parts = [
    added && `${added} added`,
    removed && `${removed} removed`,
    changed && `${changed} changed`,
    noLongerIndexable && `${noLongerIndexable} no longer indexable`,
    newFindings && counted(newFindings, "new finding"),
    fixedFindings && `${counted(fixedFindings, "finding")} fixed`,
  ];
  return parts.filter(Boolean).join(", ") || "no change";
}

/** `runs` are those that the project still keeps. */
function RunRow({ run, runs }: { run: Run; runs: Run[] }): JSX.Element {
  const { id, audit, createdAt, pages, state, reason, changes, scheduled, extra, trouble } = run;
  const fault = trouble ?? (state === "failed" && reason?.message);
  const detail = fault ? withLabels(fault) : changes && describeChanges(changes);
  const outcome = runOutcome(run);
  return (
    <li class="row">
      <Ring score={audit?.scores.overall ?? null} />
      <span class="grow">
        <a class="strong" href={crawlHref(id)}>
          {moment(createdAt)}
        </a>
        <small>
          {[scheduled && "Scheduled", state !== "failed" && counted(pages, "page"), detail].filter(Boolean).join(" · ")}
        </small>
      </span>
      {extra && <Badge tone="info">Extra run</Badge>}
      {state !== "complete" && <StateBadge of={state} />}
      {outcome !== state && <Badge tone={trouble ? "high" : "medium"}>{capitalised(outcome)}</Badge>}
      {!!changes?.score && <Delta of={changes.score} />}
      {changes && runs.some((other) => other.id === changes.before) && (
        <a
          class="button small"
          aria-label="Compare with the run before"
          href={crawlHref(id, "compare", { before: changes.before })}
        >
          <Icon name="compare" /> <span class="wide-only">Compare</span>
        </a>
      )}
    </li>
  );
}

function Runs({ runs }: { runs: Run[] }): JSX.Element {
  const [shown, more] = useFirst(runs, 20);
  const complete = runs.filter(({ state, extra, trouble }) => state === "complete" && !extra && !trouble).reverse();
  const points = (of: (run: Run) => number | null | undefined): { time: string; value: number }[] =>
    complete.flatMap((run) => (typeof of(run) === "number" ? [{ time: run.createdAt, value: of(run)! }] : []));
  return (
    <>
      {complete.length > 1 && (
        <div class="columns">
          <Trend title="Score" most={100} points={points(({ audit }) => audit?.scores.overall)} />
          <Trend
            title="High or critical findings"
            points={points(({ audit }) => audit && audit.bySeverity.critical + audit.bySeverity.high)}
          />
          <Trend title="Pages" points={points(({ pages }) => pages)} />
        </div>
      )}
      <Card isFlush title="Runs" aside={complete.length < 2 ? "A trend shows from the second run" : undefined}>
        <ul class="rows">
          {shown.map((run) => (
            <RunRow key={run.id} run={run} runs={runs} />
          ))}
        </ul>
        {more}
      </Card>
    </>
  );
}

export function History({ project }: ProjectProps): JSX.Element {
  const loaded = useApi(
    "GET /api/projects/:id/runs",
    { id: project.id, query: { limit: PROJECT_LIMITS.keepRuns } },
    {
      again: ({ runs }) => (runs.some((run) => !run.judged && run.state !== "paused") ? 1000 : 30_000),
    },
  );
  return (
    <Await of={loaded}>
      {({ runs }) =>
        runs.length ? (
          <Runs runs={runs} />
        ) : (
          <Empty icon="clock" title="No runs yet">
            <p>
              {project.schedule
                ? "Run it now, or wait for its schedule."
                : "Run it now, or give it a schedule under Settings."}
            </p>
          </Empty>
        )
      }
    </Await>
  );
}
