import type { JSX } from "preact";
import { AREA_NAMES, capitalised } from "../../../export/report/names";
import { AREAS } from "../../../model/audit";
import { CHANGE_KINDS, type ComparedCrawl, type Comparison } from "../../../model/compare";
import { COMPLETENESS_LABELS } from "../../../model/completeness";

import { useJob } from "../../core/load";
import { useQuery } from "../../core/router";
import { moment, siteName } from "../../core/wording";
import { Stats } from "../../parts/charts";
import { Icon } from "../../parts/icon";
import { Card } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { Badge, Delta, Ring } from "../../parts/marks";
import { Notices } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { ChangeList, RuleChanges } from "./lists";
import { CrawlPicker } from "./picker";

const CHANGE_NAMES = {
  status: "Status changed",
  indexability: "Indexability changed",
  title: "Title changed",
  description: "Description changed",
  canonical: "Canonical changed",
  redirect: "Redirect changed",
  text: "Text changed",
};

const Side = ({ crawl }: { crawl: ComparedCrawl }): JSX.Element => (
  <a href={crawlHref(crawl.id)}>
    <Ring isLarge score={crawl.scores?.overall ?? null} />
    <b class="clip">{siteName(crawl.startUrl)}</b>
    <small>{moment(crawl.startedAt)}</small>
    {crawl.completeness.state !== "whole" && (
      <Badge tone={crawl.completeness.state === "broken" ? "high" : "medium"}>
        {capitalised(COMPLETENESS_LABELS[crawl.completeness.state])}
      </Badge>
    )}
  </a>
);

function Differences({ of }: { of: Comparison }): JSX.Element {
  const { before, after, findings, notCompared } = of;
  const breaks = [before, after].flatMap(({ completeness: { state, gaps } }) =>
    state === "broken" ? gaps[0]!.message : [],
  );
  const pageLists = [
    { title: "No longer indexable", list: of.noLongerIndexable, id: after.id },
    { title: "Removed", list: of.removed, id: before.id },
    { title: "Added", list: of.added, id: after.id },
    ...CHANGE_KINDS.map((kind) => ({ title: CHANGE_NAMES[kind], list: of.changes[kind], id: after.id })),
    { title: "Not compared: only the earlier crawl reached them", list: notCompared.onlyBefore, id: before.id },
    { title: "Not compared: only this crawl reached them", list: notCompared.onlyAfter, id: after.id },
  ].filter(({ list }) => list.count > 0);
  return (
    <>
      <Notices sentences={[...of.notices, ...new Set(breaks)]} />
      <section class="card versus" aria-label="Scores">
        <div class="sides">
          <Side crawl={before} />
          <Icon name="arrow" />
          <Side crawl={after} />
        </div>
        <div class="stack">
          <Stats
            of={[
              ["Added", of.added.count],
              ["Removed", of.removed.count],
              ["Changed", of.changedPages],
              ["Unchanged", of.unchangedPages],
            ]}
          />
          <p class="meta">
            {AREAS.filter((area) => of.scoreChange.areas[area]).map((area) => (
              <span key={area}>
                {AREA_NAMES[area]} <Delta of={of.scoreChange.areas[area]!} />
              </span>
            ))}
          </p>
        </div>
      </section>
      <Card isFlush title="Pages">
        {pageLists.map((props, at) => (
          <ChangeList key={props.title} {...props} isOpen={at === 0} />
        ))}
        {!pageLists.length && <p class="row soft">No page differs.</p>}
      </Card>
      <div class="columns">
        <RuleChanges title="New findings" list={findings.new} id={after.id} />
        <RuleChanges title="Fixed findings" list={findings.fixed} id={before.id} />
        <RuleChanges title="Remaining findings" list={findings.remaining} id={after.id} />
      </div>
    </>
  );
}

export function Compare({ crawl }: CrawlProps): JSX.Element {
  const [{ before = "" }, setQuery] = useQuery();
  const loaded = useJob("GET /api/compare", before ? { query: { before, after: crawl.id } } : null);
  return (
    <div class="stack">
      <CrawlPicker crawl={crawl} chosen={before} onChoose={(id) => setQuery({ before: id })} />
      {before ? (
        <Await of={loaded}>
          {(answer) =>
            "progress" in answer ? (
              <Empty icon="compare" title="Comparing">
                <progress class="tone-accent" value={answer.progress} aria-label="Progress" />
              </Empty>
            ) : (
              <Differences key={before} of={answer} />
            )
          }
        </Await>
      ) : (
        <Empty icon="compare" title="See what has changed">
          <p>
            Pages are matched by path, so the other crawl can be an earlier one of this site, or one of its staging
            copy.
          </p>
        </Empty>
      )}
    </div>
  );
}
