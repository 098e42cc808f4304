import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { KIND_NAMES } from "../../../model/attachments";
import type { Attachment } from "../../../model/schemas/attachments";
import { counted, grouped } from "../../../model/wording";
import { api } from "../../core/api";
import { having } from "../../core/lists";
import { refresh } from "../../core/load";
import { token } from "../../core/storage";
import { moment } from "../../core/wording";
import { Button } from "../../parts/button";
import { Confirm } from "../../parts/dialog";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { Badge } from "../../parts/marks";
import type { CrawlProps } from "../run/props";

function FileRow({ crawl: { id }, file }: CrawlProps & { file: Attachment }): JSX.Element {
  const { name, kind, from, to, urls, matched, unmatched, columns, notices, shared } = file;
  const [isRemoving, setRemoving] = useState(false);
  const link = (text: string, where = ""): JSX.Element => (
    <a href={listHref(id, { table: "traffic", where: `${having({ files: name })} ${where}`.trim() })}>{text}</a>
  );
  const remove = (): Promise<void> =>
    api.call("DELETE /api/crawls/:id/attachments/:attachment", { id, attachment: file.id }).then(refresh);
  return (
    <li class="row">
      <span class="grow">
        <b>{name}</b> <Badge tone="info">{KIND_NAMES[kind]}</Badge>
        <small class="counts">
          {link(counted(urls, "URL"))}
          {link(`${grouped(matched)} in the crawl`, "!unmatched")}
          {link(`${grouped(unmatched)} not in the crawl`, "unmatched")}
          {from && to && <span>{`${moment(from, false)} to ${moment(to, false)}`}</span>}
        </small>
        {columns.length > 0 && <small>Columns: {columns.map(({ label }) => label).join(", ")}</small>}
        {notices.map((notice) => (
          <small key={notice}>{notice}</small>
        ))}
      </span>
      {token.value && (
        <Button isSmall kind="quiet" icon="trash" label={`Remove ${name}`} onClick={() => setRemoving(true)} />
      )}
      {isRemoving && (
        <Confirm title={`Remove ${name}?`} verb="Remove the data" onConfirm={remove} onClose={() => setRemoving(false)}>
          Its columns go from {shared ? "every run of this project" : "this crawl"}. You can attach the file again.
        </Confirm>
      )}
    </li>
  );
}

export const Files = ({ crawl, files }: CrawlProps & { files: Attachment[] }): JSX.Element => (
  <Card isFlush title="Attached files">
    <ul class="rows">
      {files.map((file) => (
        <FileRow key={file.id} crawl={crawl} file={file} />
      ))}
    </ul>
  </Card>
);
