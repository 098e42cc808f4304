import type { JSX } from "preact";
import { NO_SCORE } from "../../../model/audit";
import { completenessNotice } from "../../../model/completeness";
import { counted } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { withLabels } from "../../core/labels";
import { token } from "../../core/storage";
import { Note } from "../../parts/note";
import { Empty } from "../../parts/states";
import type { CrawlProps } from "./frame";

/** Says that a result lacks pages, and why. A whole result gets no remark. */
export function PartialNote({ crawl: { id, summary } }: CrawlProps): JSX.Element | null {
  const notice = summary && completenessNotice(summary.completeness);
  if (!summary || !notice) return null;
  const { state, gaps } = summary.completeness;
  // Without a token the default limit is lower than the cap, so it can be raised too.
  const canGoFurther = gaps.some(({ cause }) => cause === "limit" || (cause === "cap" && !token.value));
  const lift = canGoFurther && summary.cutOff.find(({ option }) => option?.startsWith("max"))?.option;
  return (
    <div class="partial">
      <Note tone={state === "broken" ? "high" : "medium"}>
        {withLabels(notice)} The result covers {counted(summary.fetchedPages, "page")}.{" "}
        {state === "broken" ? (
          <a href={withQuery("/", { from: id })}>Crawl again</a>
        ) : (
          lift && <a href={withQuery("/", { from: id, lift })}>Crawl further</a>
        )}
      </Note>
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
