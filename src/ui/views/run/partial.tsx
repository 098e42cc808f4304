import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NO_SCORE } from "../../../model/audit";
import { completenessNotice, directoryNotice } from "../../../model/completeness";
import { limitToContinueWith } from "../../../model/continuing";
import { ANONYMOUS_PAGES } from "../../../model/limits";
import { counted } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { withLabels } from "../../core/labels";
import { token } from "../../core/storage";
import { Button } from "../../parts/button";
import { Note } from "../../parts/note";
import { SignInLink } from "../../parts/sentence";
import { Empty } from "../../parts/states";
import { CrawlFurther } from "./further";
import type { CrawlProps } from "./props";

export const coversSite = ({ summary }: CrawlProps["crawl"]): boolean =>
  summary!.completeness.state === "whole" && directoryNotice(summary!) === null;

function DirectoryNote({ crawl: { id, summary } }: CrawlProps): JSX.Element | null {
  const notice = summary && directoryNotice(summary);
  if (!notice) return null;
  return (
    <div class="partial">
      <Note>
        {notice} <a href={withQuery("/", { from: id, lift: "wholeSite" })}>Crawl the whole site</a>
      </Note>
    </div>
  );
}

function GapsNote({ crawl }: CrawlProps): JSX.Element | null {
  const [isAsking, setAsking] = useState(false);
  const { id, summary, reason } = crawl;
  const notice = summary && completenessNotice(summary.completeness);
  if (!summary || !notice) return null;
  const { state, gaps } = summary.completeness;
  const limit = limitToContinueWith(crawl, token.value !== null);
  // A crawl that cannot be continued, such as one that met its depth limit, can start again with a higher limit.
  const isLimited = limit === null && gaps.some(({ cause }) => cause === "limit");
  const lift = isLimited && summary.cutOff.find(({ option }) => option?.startsWith("max"))?.option;
  const needsToken =
    !token.value &&
    limit === null &&
    summary.cutOff.some(({ reason }) => reason === "max-pages") &&
    crawl.options.maxPages >= ANONYMOUS_PAGES;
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
              lift && !needsToken && <a href={withQuery("/", { from: id, lift })}>Crawl again with a higher limit</a>
            )}
          </p>
          {needsToken && (
            <p>
              Without a token, a crawl goes no further. <SignInLink /> and{" "}
              <a href={withQuery("/", { from: id, lift: "maxPages" })}>crawl again</a> to get the whole site.
            </p>
          )}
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

/** Says that a result lacks some of the site's pages, and why. A result with all of them gets no remark. */
export const PartialNote = ({ crawl }: CrawlProps): JSX.Element => (
  <>
    <GapsNote crawl={crawl} />
    <DirectoryNote crawl={crawl} />
  </>
);

/** Stands for an empty list of findings. It is good news only when the whole site was read. */
export function NoFindings({ crawl, title, sentence }: CrawlProps & { title: string; sentence: string }): JSX.Element {
  const { fetchedPages } = crawl.summary!;
  if (crawl.audit?.scores.overall == null) {
    return (
      <Empty icon="info" title="Not measured">
        <p>{NO_SCORE}</p>
      </Empty>
    );
  }
  const isWhole = coversSite(crawl);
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
