import type { JSX } from "preact";
import { TRAFFIC_LISTS, type TrafficList } from "../../../model/attachments";
import type { AttachmentList } from "../../../model/schemas/attachments";
import { grouped } from "../../../model/wording";
import { useApi } from "../../core/load";
import { Icon } from "../../parts/icon";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { Await } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { Attach } from "./attach";
import { Files } from "./files";

/** What the attached files show. A list that has no data yet says which file it needs. */
export function TrafficLists({ crawl, counts }: CrawlProps & Pick<AttachmentList, "counts">): JSX.Element {
  function row(name: TrafficList): JSX.Element {
    const [{ title, needs }, count] = [TRAFFIC_LISTS[name], counts[name]];
    if (count === null) {
      return (
        <li key={name} class="row soft">
          <span class="grow">{title}</span>
          <small>Needs {needs}</small>
        </li>
      );
    }
    const sort = name === "botWaste" ? { sort: "wastedBotHits", order: "desc" as const } : {};
    return (
      <li key={name}>
        <a class="row" href={listHref(crawl.id, { table: "traffic", where: name, ...sort })}>
          <span class="grow">{title}</span>
          <span class="figure">{grouped(count)}</span>
          <Icon name="next" />
        </a>
      </li>
    );
  }
  return (
    <Card isFlush title="What your data shows">
      <ul class="rows">{(Object.keys(TRAFFIC_LISTS) as TrafficList[]).map(row)}</ul>
    </Card>
  );
}

export function Traffic({ crawl }: CrawlProps): JSX.Element {
  return (
    <div class="split">
      <div class="stack">
        <Await of={useApi("GET /api/crawls/:id/attachments", { id: crawl.id })}>
          {({ attachments, counts }) => (
            <>
              <TrafficLists crawl={crawl} counts={counts} />
              {attachments.length > 0 && <Files crawl={crawl} files={attachments} />}
            </>
          )}
        </Await>
      </div>
      <Attach crawl={crawl} />
    </div>
  );
}
