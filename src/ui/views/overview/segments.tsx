import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SegmentResult } from "../../../model/schemas/tables";
import { counted, grouped } from "../../../model/wording";
import { api } from "../../core/api";
import { refresh, useJob } from "../../core/load";
import { Button } from "../../parts/button";
import { Confirm } from "../../parts/dialog";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { Ring } from "../../parts/marks";
import { ErrorNote } from "../../parts/note";
import type { CrawlProps } from "../run/props";

function SegmentRow({ crawl, segment }: CrawlProps & { segment: SegmentResult }): JSX.Element {
  const { name, where, counts, scores, problem } = segment;
  const [isDeleting, setDeleting] = useState(false);
  const link = (text: string, table: string, where?: string): JSX.Element => (
    <a href={listHref(crawl.id, { table, where, segment: name })}>{text}</a>
  );
  const remove = (): Promise<void> =>
    api.call("DELETE /api/projects/:id/segments/:name", { id: crawl.project!, name }).then(refresh);
  return (
    <li class="row">
      <Ring score={scores?.overall ?? null} />
      <span class="grow">
        <b>{name}</b> <code class="soft">{where}</code>
        <small class="counts">
          {problem ?? [
            link(counted(counts.pages, "page"), "pages"),
            link(`${grouped(counts.indexable)} indexable`, "pages", "indexable"),
            link(counted(counts.cases, "case"), "cases"),
          ]}
        </small>
      </span>
      <Button
        isSmall
        kind="quiet"
        icon="trash"
        label={`Delete the segment ${name}`}
        onClick={() => setDeleting(true)}
      />
      {isDeleting && (
        <Confirm
          title={`Delete the segment ${name}?`}
          verb="Delete the segment"
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          It goes from every run of this project. The pages stay.
        </Confirm>
      )}
    </li>
  );
}

/** The segments of a project's run, each with its own score. */
export function Segments({ crawl }: CrawlProps): JSX.Element | null {
  const { data, error } = useJob("GET /api/crawls/:id/segments", crawl.project ? { id: crawl.id } : null);
  if (!data) return <ErrorNote error={error} />;
  if ("progress" in data) {
    return (
      <Card title="Segments">
        <progress class="tone-accent" value={data.progress} aria-label="Progress" />
      </Card>
    );
  }
  return (
    <Card isFlush title="Segments">
      <ul class="rows">
        {data.segments.map((segment) => (
          <SegmentRow key={segment.name} crawl={crawl} segment={segment} />
        ))}
        {data.segments.length === 0 && (
          <li class="row soft">
            <span>
              To score a part of the site, such as its blog,{" "}
              <a href={listHref(crawl.id, { table: "pages" })}>filter the pages</a> and save the filter.
            </span>
          </li>
        )}
      </ul>
    </Card>
  );
}
