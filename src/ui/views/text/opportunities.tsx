import type { JSX } from "preact";
import { fetchOpportunities } from "../../../client/opportunities";
import type { Opportunities as Found, Opportunity } from "../../../model/schemas/attachments";
import { counted } from "../../../model/wording";
import { api } from "../../core/api";
import { saveFile } from "../../core/download";
import { JOB_WAIT_MS, useJob } from "../../core/load";
import { useQuery } from "../../core/router";
import { inWords } from "../../core/wording";
import { Button } from "../../parts/button";
import { Switch } from "../../parts/filters";
import { Field, textOf } from "../../parts/form";
import { UrlLink } from "../../parts/links";
import { ErrorNote } from "../../parts/note";
import { Pager, useOffset } from "../../parts/pager";
import { Empty, Skeleton } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { Hit } from "./hit";

const SHOWN = 20;

type Question = { url?: string; phrase?: string; ignoreMenus: boolean };

/** The sentence in pieces, of which the first mention of the phrase is marked. */
function piecesOf({ sentence, phrase }: Opportunity): { text: string; match: boolean }[] {
  const at = sentence.indexOf(phrase);
  if (at < 0) return [{ text: sentence, match: false }];
  return [sentence.slice(0, at), phrase, sentence.slice(at + phrase.length)].map((text, place) => ({
    text,
    match: place === 1,
  }));
}

function Results({ crawl, found, question }: CrawlProps & { found: Found; question: Question }): JSX.Element {
  const { target, phrases, total, linkedFromMenus, opportunities } = found;
  const [[, setQuery], offset] = [useQuery(), useOffset()];
  async function save(): Promise<void> {
    const all = await fetchOpportunities(api, crawl.id, question, { waitMs: JOB_WAIT_MS, onProgress() {} });
    const { opportunitiesCsv } = await import("../../../export/opportunities");
    saveFile(opportunitiesCsv(all), "link-opportunities.csv");
  }
  if (phrases.length === 0) {
    return (
      <Empty icon="search" title="Give a phrase to look for">
        <p>This page has no heading or title that is short enough to look for.</p>
      </Empty>
    );
  }
  return (
    <>
      <div class="list-head">
        <p role="status">
          <b>{counted(total, "page")}</b> with {inWords(phrases.map((phrase) => `“${phrase}”`))} and no link{" "}
          {target ? ["to ", <UrlLink key="target" crawl={crawl} url={target} />] : "on those words"}
        </p>
        <div class="actions">
          {(linkedFromMenus > 0 || question.ignoreMenus) && (
            <Switch
              label="Include pages that link only from a menu"
              isOn={question.ignoreMenus}
              onChange={(isOn) => setQuery({ ignoreMenus: isOn, offset: null })}
            />
          )}
          {total > 0 && (
            <Button isSmall icon="download" onClick={save}>
              Export as CSV
            </Button>
          )}
        </div>
      </div>
      {total === 0 && (
        <Empty icon="search" title="No page is missing this link">
          <p>Try a shorter phrase, or other words for the subject.</p>
        </Empty>
      )}
      {total > 0 && (
        <ol class="card flush rows hits">
          {opportunities.map((row) => (
            <Hit key={row.url} crawl={crawl} hit={{ ...row, snippet: piecesOf(row) }}>
              PageRank {row.pageRank.toFixed(2)} · {counted(row.mentions, "mention")}
            </Hit>
          ))}
        </ol>
      )}
      <Pager size={SHOWN} hasMore={offset + SHOWN < total} />
    </>
  );
}

export function Opportunities({ crawl }: CrawlProps): JSX.Element {
  const [{ url, phrase, ignoreMenus }, setQuery] = useQuery();
  const question = { url, phrase, ignoreMenus: ignoreMenus === "true" };
  const query = { ...question, offset: useOffset(), limit: SHOWN };
  const { data, error } = useJob("GET /api/crawls/:id/opportunities", url || phrase ? { id: crawl.id, query } : null);

  function results(): JSX.Element {
    if (error) return <ErrorNote error={error} />;
    if (!url && !phrase) {
      return (
        <Empty icon="search" title="Find where to add a link">
          <p>
            Give a page, a phrase or both. You get the pages that mention it and do not link to it, strongest first.
          </p>
        </Empty>
      );
    }
    if (!data) return <Skeleton />;
    if ("progress" in data) return <progress class="tone-accent" value={data.progress} aria-label="Progress" />;
    return <Results crawl={crawl} found={data} question={question} />;
  }

  return (
    <div class="stack tight reading">
      <form
        key={`${url} ${phrase}`}
        class="question"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = new FormData(event.currentTarget);
          setQuery({ url: textOf(typed, "url"), phrase: textOf(typed, "phrase"), offset: null });
        }}
      >
        <Field label="Page to link to">
          {(ties) => <input {...ties} name="url" defaultValue={url} placeholder="/a/page/" autocapitalize="off" />}
        </Field>
        <Field label="Phrase">
          {(ties) => (
            <input {...ties} name="phrase" defaultValue={phrase} placeholder="The page's subject" maxLength={200} />
          )}
        </Field>
        <Button kind="primary">Find pages</Button>
      </form>
      {results()}
    </div>
  );
}
