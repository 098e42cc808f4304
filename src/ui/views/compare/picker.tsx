import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CrawlStatus } from "../../../model/api";
import { useApi } from "../../core/load";
import { token } from "../../core/storage";
import { moment, siteName } from "../../core/wording";
import { Button } from "../../parts/button";
import { Field } from "../../parts/form";
import { siteOf } from "../../parts/links";
import type { CrawlProps } from "../run/props";
import { useCrawls } from "../start/crawl-list";

const STEP = 100;

interface Props extends CrawlProps {
  chosen: string;
  onChoose(id: string): void;
}

/** Offers the user's other crawls by project, with this crawl's own project first. */
export function CrawlPicker({ crawl, chosen, onChoose }: Props): JSX.Element {
  const [most, setMost] = useState(STEP);
  const listed = useCrawls(most + 1).data?.crawls ?? [];
  const projects = useApi("GET /api/projects", token.value ? {} : null).data?.projects;
  const others = listed.filter(({ id, summary }) => summary && id !== crawl.id);
  const groups = [...Map.groupBy(others, ({ project }) => project)].sort(
    ([a], [b]) => Number(b === crawl.project) - Number(a === crawl.project),
  );
  const groupName = (project: string | null): string =>
    project ? `Project ${projects?.find(({ id }) => id === project)?.name ?? ""}` : "Single crawls";
  const nameOf = (other: CrawlStatus): string => `${siteName(siteOf(other))}, ${moment(other.createdAt)}`;
  return (
    <div class="picker">
      <Field label="Compare with">
        {(ties) => (
          <select {...ties} value={chosen} onChange={(event) => onChoose(event.currentTarget.value)}>
            <option value="">{others.length > 0 ? "Choose a crawl" : "There is no other crawl yet"}</option>
            {chosen && !others.some(({ id }) => id === chosen) && <option value={chosen}>An earlier crawl</option>}
            {groups.map(([project, crawls]) => (
              <optgroup key={project} label={groupName(project)}>
                {crawls.map((other) => (
                  <option key={other.id} value={other.id}>
                    {nameOf(other)}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        )}
      </Field>
      {listed.length > most && <Button onClick={() => setMost(most * 4)}>Offer older crawls</Button>}
    </div>
  );
}
