import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import { type Project, runOutcome } from "../../../model/projects";
import { useApi } from "../../core/load";
import { useTitle } from "../../core/router";
import { Icon } from "../../parts/icon";
import { Card, Heading } from "../../parts/layout";
import { Badge, Delta, Ring, StateBadge, When } from "../../parts/marks";
import { Await, Empty } from "../../parts/states";
import { describeSchedule } from "./schedule";

function ProjectRow({ project: { id, name, schedule, lastRun, lastComplete } }: { project: Project }): JSX.Element {
  const change = lastComplete?.changes?.score;
  return (
    <li>
      <a class="row" href={`/projects/${id}`}>
        <Ring score={lastComplete?.audit?.scores.overall ?? null} />
        <span class="grow">
          <b class="clip">{name}</b>
          <small>
            {describeSchedule(schedule)} ·{" "}
            {lastRun ? (
              <>
                last run <When time={lastRun.createdAt} />
              </>
            ) : (
              "no run yet"
            )}
          </small>
        </span>
        {!!change && <Delta of={change} />}
        {lastRun && lastRun.state !== "complete" && <StateBadge of={lastRun.state} />}
        {lastRun && runOutcome(lastRun) !== lastRun.state && (
          <Badge tone={lastRun.trouble ? "high" : "medium"}>{capitalised(runOutcome(lastRun))}</Badge>
        )}
        <Icon name="next" />
      </a>
    </li>
  );
}

function LatestAlerts(): JSX.Element | null {
  const alerts = useApi("GET /api/alerts", { query: { limit: 5 } }).data?.alerts;
  if (!alerts?.length) return null;
  return (
    <Card isFlush title="Latest alerts">
      <ul class="rows">
        {alerts.map(({ id, project, reasons, createdAt }) => (
          <li key={id}>
            <a class="row" href={`/projects/${project.id}/alerts`}>
              <span class="grow">
                <span class="clip">{reasons[0]?.message}</span>
                <small>
                  {project.name} · <When time={createdAt} />
                </small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Projects(): JSX.Element {
  useTitle("Projects");
  const loaded = useApi("GET /api/projects", {}, { again: () => 10_000 });
  return (
    <div class="narrow">
      <Heading title="Projects" meta="Sites that are watched over time">
        <a class="button primary" href="/projects/new">
          <Icon name="plus" /> New project
        </a>
      </Heading>
      <Await of={loaded}>
        {({ projects }) =>
          projects.length ? (
            <div class="stack">
              <ul class="card flush rows">
                {projects.map((project) => (
                  <ProjectRow key={project.id} project={project} />
                ))}
              </ul>
              <LatestAlerts />
            </div>
          ) : (
            <Empty icon="clock" title="No projects yet">
              <p>
                A project crawls a site on a schedule, compares each run with the last, and alerts you when a page drops
                out of the index.
              </p>
            </Empty>
          )
        }
      </Await>
    </div>
  );
}
