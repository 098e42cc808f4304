import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NO_SCORE } from "../../../model/audit";
import { completenessNotice } from "../../../model/completeness";
import { limitToContinueWith } from "../../../model/continuing";
import { counted } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { withLabels } from "../../core/labels";
import { token } from "../../core/storage";
import { Button } from "../../parts/button";
import { Note } from "../../parts/note";
import { Empty } from "../../parts/states";
import { CrawlFurther } from "./further";
import type { CrawlProps } from "./props";

/** Says that a result lacks pages, and why. A whole result gets no remark. */
export function PartialNote({ crawl }: CrawlProps): JSX.Element | null {
  const [isAsking, setAsking] = useState(false);
  const { id, summary, reason } = crawl;
  const notice = summary && completenessNotice(summary.completeness);
  if (!summary || !notice) return null;
  const { state, gaps } = summary.completeness;
  const limit = limitToContinueWith(crawl, token.value !== null);
  // A crawl that cannot be continued, such as one that met its depth limit, can start again with a higher limit.
  const isLimited = limit === null && gaps.some(({ cause }) => cause === "limit");
  const lift = isLimited && summary.cutOff.find(({ option }) => option?.startsWith("max"))?.option;
  return (
    <div class="partial">
      <Note tone={state === "broken" ? "high" : "medium"}>
        <div class="stack tight">
          <p>
            {reason && `${withLabels(reason.message)} `}
            {withLabels(notice)} The result covers {counted(summary.fetchedPages, "page")}.{" "}
            {state === "broken" ? (
              <a href={withQuery("/", { from: id })}>Crawl again</a>
            ) : (
              lift && <a href={withQuery("/", { from: id, lift })}>Crawl again with a higher limit</a>
            )}
          </p>
          {limit !== null && (
            <div>
              <Button isSmall icon="play" onClick={() => setAsking(true)}>
                Crawl further
              </Button>
            </div>
          )}
        </div>
      </Note>
      {isAsking && limit !== null && <CrawlFurther crawl={crawl} limit={limit} onClose={() => setAsking(false)} />}
    </div>
  );
}

/** Stands for an empty list of findings. It is good news only when the whole site was read. */
export function NoFindings({ crawl, title, sentence }: CrawlProps & { title: string; sentence: string }): JSX.Element {
  const { fetchedPages, completeness } = crawl.summary!;
  if (crawl.audit?.scores.overall == null) {
    return (
      <Empty icon="info" title="Not measured">
        <p>{NO_SCORE}</p>
      </Empty>
    );
  }
  const isWhole = completeness.state === "whole";
  return (
    <Empty
      icon={isWhole ? "check" : "info"}
      title={isWhole ? title : `${title} in the ${counted(fetchedPages, "page")} read`}
    >
      <p>
        {sentence} {!isWhole && "The rest of the site was not checked."}
      </p>
    </Empty>
  );
}
