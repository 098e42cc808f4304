import type { ComponentType, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted, duration } from "../../../model/wording";
import { useCell } from "../../core/cell";
import { refresh, useApi } from "../../core/load";
import { navigate, useTitle } from "../../core/router";
import { moment, siteName } from "../../core/wording";
import { Chips } from "../../parts/filters";
import type { IconName } from "../../parts/icon";
import { BackLink, Heading, Tabs } from "../../parts/layout";
import { crawlHref, listHref, siteOf } from "../../parts/links";
import { When } from "../../parts/marks";
import { ErrorNote } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import { Compare } from "../compare/compare";
import { Migration } from "../data/migration";
import { Traffic } from "../data/traffic";
import { Findings } from "../findings/findings";
import { Page } from "../one-page/page";
import { Overview } from "../overview/overview";
import { CrawlBadge, isAtWork } from "../start/crawl-list";
import { Structure } from "../structure/structure";
import { Tables } from "../tables/tables";
import { Opportunities } from "../text/opportunities";
import { Search } from "../text/search";
import { Words } from "../text/words";
import { CrawlActions } from "./actions";
import { continuations } from "./further";
import { Live } from "./live";
import { PartialNote } from "./partial";
import type { CrawlProps, OwnCrawl } from "./props";

interface View {
  label: string;
  /** Only a view with an icon has a tab. */
  icon?: IconName;
  /** The tab that it belongs to. */
  under?: string;
  /** Where a tab has several views: its name among them. */
  choice?: string;
  /** Its tab shows only while it is open. */
  isOccasional?: boolean;
  worksWhileRunning?: boolean;
  /** It says in its own terms that a result is partial. */
  explainsGaps?: boolean;
  /** Whether the crawl has what the view shows. The default is any crawl but an imported one. */
  suits?(crawl: OwnCrawl): boolean;
  Body: ComponentType<CrawlProps>;
}

const POLL_MS = 700;

/** A crawl that only counts words keeps neither an audit nor the pages' text. */
const hasText = ({ options }: OwnCrawl): boolean => options.words !== "discovery";
const hasLinkedText = (crawl: OwnCrawl): boolean => hasText(crawl) && !crawl.imported;
const hasAudit = (crawl: OwnCrawl): boolean => (crawl.summary ? crawl.audit !== null : hasText(crawl));

const VIEWS = new Map<string, View>([
  ["", { label: "Overview", icon: "overview", suits: hasAudit, Body: Overview }],
  ["findings", { label: "Findings", icon: "findings", suits: hasAudit, Body: Findings }],
  ["tables", { label: "Tables", icon: "pages", worksWhileRunning: true, Body: Tables }],
  ["data", { label: "Your data", icon: "traffic", choice: "Traffic", Body: Traffic }],
  ["migration", { label: "Migration", under: "data", choice: "Migration", Body: Migration }],
  ["structure", { label: "Structure", icon: "structure", Body: Structure }],
  ["search", { label: "Search", icon: "search", choice: "Text", suits: hasText, Body: Search }],
  [
    "opportunities",
    {
      label: "Link opportunities",
      under: "search",
      choice: "Link opportunities",
      suits: hasLinkedText,
      Body: Opportunities,
    },
  ],
  ["words", { label: "Words", icon: "words", explainsGaps: true, Body: Words }],
  ["page", { label: "Page", under: "tables", worksWhileRunning: true, suits: () => true, Body: Page }],
  ["compare", { label: "Compare", icon: "compare", isOccasional: true, Body: Compare }],
]);

const suits = (view: View, crawl: OwnCrawl): boolean => view.suits?.(crawl) ?? !crawl.imported;

const tabOf = (name: string): string => VIEWS.get(name)?.under ?? name;

/** The view to show for an address. One that the crawl has nothing for gives way to the crawl's main view. */
function viewName(crawl: OwnCrawl, asked: string): string {
  if (asked === "pages") return viewName(crawl, "tables");
  const view = VIEWS.get(asked);
  if (!view || suits(view, crawl)) return asked;
  if (crawl.imported) return "search";
  return crawl.options.words ? "words" : "tables";
}

function Meta({ crawl }: CrawlProps): JSX.Element {
  const { summary, expiresAt, crawlsRemaining } = crawl;
  const pages = counted(summary?.fetchedPages ?? 0, "page");
  return (
    <>
      <CrawlBadge crawl={crawl} />
      {summary && (
        <span>
          {crawl.imported ? pages : <a href={listHref(crawl.id, { table: "pages" })}>{pages}</a>}{" "}
          {crawl.imported ? "from a bundle" : `in ${duration(summary.durationMs)}`}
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

/** The views that share the open one's tab. */
function Siblings({ crawl, name }: CrawlProps & { name: string }): JSX.Element | null {
  const choices = [...VIEWS].flatMap(([value, view]) =>
    view.choice && tabOf(value) === tabOf(name) && suits(view, crawl) ? [{ value, label: view.choice }] : [],
  );
  return choices.length < 2 ? null : (
    <div class="toolbar siblings">
      <Chips label="View" choices={choices} value={name} onChange={(view) => navigate(crawlHref(crawl.id, view))} />
    </div>
  );
}

function Content({ crawl, name }: CrawlProps & { name: string }): JSX.Element {
  const view = VIEWS.get(name);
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
  };
  const tabs = [...VIEWS].flatMap(([key, candidate]) => {
    const { label, icon, isOccasional } = candidate;
    const hasTab = icon && suits(candidate, crawl) && (!isOccasional || key === view);
    return hasTab
      ? [{ href: crawlHref(id, key), label, icon, isCurrent: key === tabOf(view), count: counts[key] }]
      : [];
  });
  return (
    <>
      <Heading
        title={name}
        above={project && <BackLink href={`/projects/${project}`}>Project</BackLink>}
        meta={<Meta crawl={crawl} />}
      >
        <CrawlActions crawl={crawl} />
      </Heading>
      {crawl.state !== "failed" && <Tabs label="Views of this crawl" tabs={tabs} />}
      {!VIEWS.get(view)?.explainsGaps && <PartialNote crawl={crawl} />}
      {crawl.summary && <Siblings crawl={crawl} name={view} />}
      <Content crawl={crawl} name={view} />
    </>
  );
}

function PolledCrawl({ id, view }: { id: string; view: string }): JSX.Element {
  const status = useApi(
    "GET /api/crawls/:id",
    { id },
    {
      // Someone else may resume a paused crawl.
      again: (crawl) => (isAtWork(crawl) ? POLL_MS : crawl.state === "paused" && 5000),
    },
  );
  return (
    <Await isWhole of={status}>
      {(crawl) => (
        <>
          <ErrorNote error={status.error} />
          <Frame crawl={crawl} view={viewName(crawl, view)} />
        </>
      )}
    </Await>
  );
}

export function CrawlFrame(props: { id: string; view: string }): JSX.Element {
  // A continued crawl has no results until it ends. A new key drops the views that would otherwise ask for them.
  return <PolledCrawl key={useCell(continuations)} {...props} />;
}
