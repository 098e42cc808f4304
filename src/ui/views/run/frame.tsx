import type { ComponentType, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted, duration } from "../../../model/wording";
import { refresh, useLoad } from "../../core/load";
import { useTitle } from "../../core/router";
import { moment, siteName } from "../../core/wording";
import type { IconName } from "../../parts/icon";
import { BackLink, Heading, Tabs } from "../../parts/layout";
import { lazy } from "../../parts/lazy";
import { crawlHref, siteOf } from "../../parts/links";
import { StateBadge, When } from "../../parts/marks";
import { ErrorNote } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import { isAtWork, isImported, type OwnCrawl } from "../start/crawl-list";
import { CrawlActions } from "./actions";
import { Live } from "./live";

export interface CrawlProps {
  crawl: OwnCrawl;
}

interface View {
  label: string;
  /** Only a view with an icon has a tab. */
  icon?: IconName;
  /** The tab that it belongs to. */
  under?: string;
  /** Its tab shows only while it is open. */
  isOccasional?: boolean;
  worksWhileRunning?: boolean;
  Body: ComponentType<CrawlProps>;
}

const POLL_MS = 700;

const VIEWS = new Map<string, View>([
  [
    "",
    { label: "Overview", icon: "overview", Body: lazy(async () => (await import("../overview/overview")).Overview) },
  ],
  [
    "findings",
    { label: "Findings", icon: "findings", Body: lazy(async () => (await import("../findings/findings")).Findings) },
  ],
  [
    "pages",
    {
      label: "Pages",
      icon: "pages",
      worksWhileRunning: true,
      Body: lazy(async () => (await import("../pages/pages")).Pages),
    },
  ],
  [
    "structure",
    {
      label: "Structure",
      icon: "structure",
      Body: lazy(async () => (await import("../structure/structure")).Structure),
    },
  ],
  ["search", { label: "Search", icon: "search", Body: lazy(async () => (await import("../text/search")).Search) }],
  ["words", { label: "Words", icon: "words", Body: lazy(async () => (await import("../text/words")).Words) }],
  [
    "page",
    {
      label: "Page",
      under: "pages",
      worksWhileRunning: true,
      Body: lazy(async () => (await import("../one-page/page")).Page),
    },
  ],
  [
    "compare",
    {
      label: "Compare",
      icon: "compare",
      isOccasional: true,
      Body: lazy(async () => (await import("../compare/compare")).Compare),
    },
  ],
]);

function Meta({ crawl }: CrawlProps): JSX.Element {
  const { summary, state, expiresAt, crawlsRemaining } = crawl;
  return (
    <>
      {state !== "complete" && <StateBadge of={state} />}
      {summary && (
        <span>
          {counted(summary.fetchedPages, "page")}{" "}
          {isImported(crawl) ? "from a bundle" : `in ${duration(summary.durationMs)}`}
        </span>
      )}
      <span>{moment(crawl.createdAt)}</span>
      {expiresAt && (
        <span>
          Expires <When time={expiresAt} />
        </span>
      )}
      {typeof crawlsRemaining === "number" && <span>{counted(crawlsRemaining, "crawl")} left this hour</span>}
    </>
  );
}

function Content({ crawl, name }: CrawlProps & { name: string }): JSX.Element {
  const view = VIEWS.get(isImported(crawl) && name !== "page" ? "search" : name);
  if (!view) return <Empty icon="search" title="A crawl has no such view" />;
  if (crawl.summary || (view.worksWhileRunning && crawl.state !== "failed")) return <view.Body crawl={crawl} />;
  return <Live crawl={crawl} waiting={name && view.label} />;
}

function Frame({ crawl, view }: CrawlProps & { view: string }): JSX.Element {
  const { id, progress, project, audit } = crawl;
  const [name, isWorking] = [siteName(siteOf(crawl)), isAtWork(crawl)];
  useTitle(isWorking ? `${Math.floor(progress.percent)}%` : VIEWS.get(view)?.label, name);
  const wasWorking = useRef(isWorking);
  useEffect(() => {
    if (wasWorking.current && !isWorking) refresh();
    wasWorking.current = isWorking;
  }, [isWorking]);

  const counts: Record<string, number | undefined> = {
    findings: audit ? Object.values(audit.bySeverity).reduce((sum, count) => sum + count) : undefined,
    pages: crawl.summary?.fetchedPages,
  };
  const current = VIEWS.get(view)?.under ?? view;
  const tabs = [...VIEWS].flatMap(([key, { label, icon, isOccasional }]) =>
    icon && (!isOccasional || key === view)
      ? [{ href: crawlHref(id, key), label, icon, isCurrent: key === current, count: counts[key] }]
      : [],
  );
  return (
    <>
      <Heading
        title={name}
        above={project && <BackLink href={`/projects/${project}`}>Project</BackLink>}
        meta={<Meta crawl={crawl} />}
      >
        <CrawlActions crawl={crawl} />
      </Heading>
      {crawl.state !== "failed" && !isImported(crawl) && <Tabs label="Views of this crawl" tabs={tabs} />}
      <Content crawl={crawl} name={view} />
    </>
  );
}

export function CrawlFrame({ id, view }: { id: string; view: string }): JSX.Element {
  const status = useLoad<OwnCrawl>(`/crawls/${id}`, {
    // Someone else may resume a paused crawl.
    again: (crawl) => (isAtWork(crawl) ? POLL_MS : crawl.state === "paused" && 5000),
  });
  return (
    <Await isWhole of={status}>
      {(crawl) => (
        <>
          <ErrorNote error={status.error} />
          <Frame crawl={crawl} view={view} />
        </>
      )}
    </Await>
  );
}
