import type { JSX } from "preact";
import { api } from "../../core/api";
import { refresh, useApi } from "../../core/load";
import { Dialog } from "../../parts/dialog";
import { Field, Form, textOf } from "../../parts/form";
import type { CrawlProps } from "../run/props";

export function SegmentSelect({
  crawl: { project },
  value,
  onChange,
}: CrawlProps & { value: string; onChange(name: string): void }): JSX.Element | null {
  const segments = useApi("GET /api/projects/:id/segments", project ? { id: project } : null).data?.segments;
  if (!segments?.length) return null;
  return (
    <select
      class="compact"
      aria-label="Segment"
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">The whole site</option>
      {segments.map(({ name }) => (
        <option key={name} value={name}>{`Segment: ${name}`}</option>
      ))}
    </select>
  );
}

interface SaveProps extends CrawlProps {
  where: string;
  onSaved(name: string): void;
  onClose(): void;
}

export function SaveSegment({ crawl: { id, project }, where, onSaved, onClose }: SaveProps): JSX.Element {
  async function save(data: FormData): Promise<void> {
    const name = textOf(data, "name");
    const { segments } = await api.call("GET /api/projects/:id/segments", { id: project! });
    if (segments.some((it) => it.name.toLowerCase() === name.toLowerCase()))
      throw new Error(
        `There is a segment called “${name}” already. Choose another name, or delete that one on the overview.`,
      );
    await api.call("PUT /api/projects/:id/segments/:name", { id: project!, name, body: { where } });
    refresh();
    onSaved(name);
    onClose();
  }
  return (
    <Dialog title="Save as a segment" onClose={onClose}>
      {project ? (
        <Form submit="Save the segment" onSubmit={save}>
          <p class="soft">
            Each run of this project then shows these pages' own counts and score, and any table can be narrowed to
            them.
          </p>
          <Field label="Name">
            {(ties) => <input {...ties} name="name" required autocomplete="off" placeholder="Blog" />}
          </Field>
        </Form>
      ) : (
        <p>
          A segment belongs to a project, and this crawl has none.{" "}
          <a href={`/projects/new?from=${id}`}>Watch the site as a project</a>, and save the filter on one of its runs.
        </p>
      )}
    </Dialog>
  );
}
