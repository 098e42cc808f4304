import type { JSX } from "preact";
import { AREA_NAMES } from "../../../export/report/names";
import { AREAS, type AuditReport, SEVERITIES } from "../../../model/audit";
import { counted } from "../../../model/wording";
import { Meter } from "../../parts/charts";
import { crawlHref } from "../../parts/links";
import { Dot, Ring, scoreTone } from "../../parts/marks";
import { coversSite } from "../run/partial";
import type { CrawlProps } from "../run/props";

function titleOf(crawl: CrawlProps["crawl"], score: number | null): string {
  if (score === null) return "No score";
  return coversSite(crawl) ? "Site score" : `Score of ${counted(crawl.summary!.fetchedPages, "page")}`;
}

export function Scores({ crawl, report }: CrawlProps & { report: AuditReport }): JSX.Element {
  const { scores, findings, passed } = report;
  return (
    <section class="card scores">
      <div class="score">
        <Ring isLarge score={scores.overall} />
        <div>
          <h2>{titleOf(crawl, scores.overall)}</h2>
          <ul>
            {SEVERITIES.map((severity) => {
              const count = findings.filter((finding) => finding.severity === severity).length;
              return (
                count > 0 && (
                  <li key={severity}>
                    <a href={crawlHref(crawl.id, "findings", { severity })}>
                      <Dot tone={severity}>{`${count} ${severity}`}</Dot>
                    </a>
                  </li>
                )
              );
            })}
          </ul>
          <small>
            <a href={crawlHref(crawl.id, "findings", { show: "passed" })}>{counted(passed.length, "check")} passed</a>
          </small>
        </div>
      </div>
      <ul class="bars">
        {AREAS.map((area) => {
          const score = scores.areas[area];
          return score === null ? (
            <li key={area} class="soft">
              <span>{AREA_NAMES[area]}</span>
              <small>Not measured</small>
            </li>
          ) : (
            <li key={area}>
              <a href={crawlHref(crawl.id, "findings", { area })}>
                <span>{AREA_NAMES[area]}</span>
                <Meter share={score / 100} tone={scoreTone(score)} />
                <b>{Math.round(score)}</b>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
