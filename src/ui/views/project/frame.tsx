import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useCell } from "../../core/cell";
import { useApi } from "../../core/load";
import { useTitle } from "../../core/router";
import { siteName } from "../../core/wording";
import { Button } from "../../parts/button";
import { BackLink, Heading, Tabs } from "../../parts/layout";
import { OutLink } from "../../parts/links";
import { When } from "../../parts/marks";
import { Notices } from "../../parts/note";
import { Secret } from "../../parts/secret";
import { Await } from "../../parts/states";
import { runProject } from "../start/begin";
import { Alerts } from "./alerts";
import { History } from "./history";
import { lastSave } from "./last-save";
import type { ProjectProps } from "./props";
import { describeSchedule } from "./schedule";
import { Settings } from "./settings";

const VIEWS = [
  { key: "", label: "History", icon: "clock", Body: History },
  { key: "alerts", label: "Alerts", icon: "alert", Body: Alerts },
  { key: "settings", label: "Settings", icon: "settings", Body: Settings },
] as const;

function Frame({ project, view }: ProjectProps & { view: string }): JSX.Element {
  const { id, name, url, schedule, nextRunAt } = project;
  const current = VIEWS.find(({ key }) => key === view) ?? VIEWS[0];
  useTitle(current.label, name);
  const saved = useCell(lastSave);
  useLayoutEffect(() => () => lastSave.set(null), []);
  const meta = (
    <>
      <OutLink url={url}>{siteName(url)}</OutLink>
      <span>{describeSchedule(schedule)}</span>
      {nextRunAt && (
        <span>
          Next run <When time={nextRunAt} />
        </span>
      )}
    </>
  );
  const tabs = VIEWS.map(({ key, label, icon }) => ({
    href: `/projects/${id}${key && `/${key}`}`,
    label,
    icon,
    isCurrent: key === current.key,
  }));
  return (
    <>
      <Heading title={name} above={<BackLink href="/projects">Projects</BackLink>} meta={meta}>
        <Button kind="primary" icon="play" onClick={() => runProject(id)}>
          Run now
        </Button>
      </Heading>
      <Tabs label="Views of this project" tabs={tabs} />
      <div class="stack">
        {saved?.webhookSecret && (
          <Secret what="This secret signs the webhook's deliveries" value={saved.webhookSecret} />
        )}
        <Notices sentences={saved?.notices ?? []} />
        <current.Body project={project} />
      </div>
    </>
  );
}

export function ProjectFrame({ id, view }: { id: string; view: string }): JSX.Element {
  const loaded = useApi("GET /api/projects/:id", { id }, { again: () => 30_000 });
  return (
    <Await isWhole of={loaded}>
      {({ project }) => <Frame project={project} view={view} />}
    </Await>
  );
}
