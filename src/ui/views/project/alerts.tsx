import type { JSX } from "preact";
import { type Alert, type AlertReason, PROJECT_LIMITS } from "../../../model/projects";
import { counted } from "../../../model/wording";
import { api } from "../../core/api";
import { withLabels } from "../../core/labels";
import { useApi } from "../../core/load";
import { toast } from "../../core/toasts";
import { moment, shortUrl } from "../../core/wording";
import { Button } from "../../parts/button";
import { Card, useFirst } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { Badge, Dot, type Tone } from "../../parts/marks";
import { Note } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import type { ProjectProps } from "./props";

const DELIVERIES = {
  pending: ["low", "Being delivered"],
  delivered: ["good", "Delivered"],
  failed: ["high", "Not delivered"],
} as const;

const TONES: Partial<Record<AlertReason["kind"], Tone>> = { "score-drop": "medium", recovered: "good" };

function Reason({ reason, run, site }: { reason: AlertReason; run: string | null; site: string }): JSX.Element {
  const { kind, message, severity, pages, count } = reason;
  return (
    <li class="reason">
      <Dot tone={severity ?? TONES[kind] ?? "high"}>{withLabels(message)}</Dot>
      {pages.map(({ url, detail }) => (
        <small key={url}>
          {run && kind !== "removed" ? (
            <a href={crawlHref(run, "page", { url })}>{shortUrl(url, site)}</a>
          ) : (
            shortUrl(url, site)
          )}{" "}
          {detail}
        </small>
      ))}
      {pages.length > 0 && count > pages.length && <small>and {counted(count - pages.length, "other URL")}</small>}
    </li>
  );
}

function AlertCards({ alerts, project: { id, url: site } }: ProjectProps & { alerts: Alert[] }): JSX.Element {
  const runs = useApi(
    "GET /api/projects/:id/runs",
    { id, query: { limit: PROJECT_LIMITS.keepRuns } },
    { again: () => 5000 },
  ).data?.runs;
  // An alert outlives its run, and must not link to one that has been deleted.
  const linkable = alerts.map((alert) => (runs?.some((run) => run.id === alert.run) ? alert : { ...alert, run: null }));
  const [shown, more] = useFirst(linkable, 10);
  return (
    <>
      {shown.map(({ id, createdAt, run, reasons, delivery }) => (
        <Card
          key={id}
          isFlush
          title={moment(createdAt)}
          aside={
            <>
              {delivery && <Badge tone={DELIVERIES[delivery.state][0]}>{DELIVERIES[delivery.state][1]}</Badge>}{" "}
              {run && <a href={crawlHref(run)}>Open the run</a>}
            </>
          }
        >
          <ul class="rows">
            {reasons.map((reason) => (
              <Reason key={reason.message} reason={reason} run={run} site={site} />
            ))}
            {delivery?.error && (
              <li class="row soft">{`After ${counted(delivery.attempts, "attempt")} at the webhook: ${delivery.error}`}</li>
            )}
          </ul>
        </Card>
      ))}
      {more}
    </>
  );
}

export function Alerts({ project }: ProjectProps): JSX.Element {
  const { id, webhook } = project;
  const loaded = useApi(
    "GET /api/projects/:id/alerts",
    { id, query: { limit: PROJECT_LIMITS.alerts } },
    {
      again: () => 5000,
    },
  );
  async function test(): Promise<void> {
    const { error } = await api.call("POST /api/projects/:id/webhook/test", { id });
    toast(error === null ? "The webhook took the sample alert." : new Error(error));
  }
  return (
    <div class="stack reading">
      {webhook ? (
        <Note>
          Alerts are also posted to {webhook.origin}.{" "}
          <Button isSmall onClick={test}>
            Send a test
          </Button>
        </Note>
      ) : (
        <Note>
          Alerts are only shown here. <a href={`/projects/${id}/settings`}>Add a webhook</a> to get them in Slack or
          elsewhere.
        </Note>
      )}
      <Await of={loaded}>
        {({ alerts }) =>
          alerts.length ? (
            <AlertCards alerts={alerts} project={project} />
          ) : (
            <Empty icon="check" title="No alerts">
              <p>No run has failed, or found the site worse than it was.</p>
            </Empty>
          )
        }
      </Await>
    </div>
  );
}
