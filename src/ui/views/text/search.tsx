import type { JSX } from "preact";
import type { SearchProgress, SearchResults } from "../../../model/search";
import { SEARCH_ORDERS } from "../../../model/search";
import { counted } from "../../../model/wording";
import { useJob } from "../../core/load";
import { useQuery } from "../../core/router";
import { SearchBox, Switch } from "../../parts/filters";
import { Pager, useOffset } from "../../parts/pager";
import { Await, Empty } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { Hit } from "./hit";

const SHOWN = 20;

export function Search({ crawl }: CrawlProps): JSX.Element {
  const [{ q = "", rank, all }, setQuery] = useQuery();
  const offset = useOffset();
  const query = { q, rank: SEARCH_ORDERS.find((order) => order === rank), all: all === "true", offset, limit: SHOWN };
  const found = useJob("GET /api/crawls/:id/search", q.trim() ? { id: crawl.id, query } : null, true);
  const { totalPages, fetchedPages } = crawl.summary!;

  function results(answer: SearchResults | SearchProgress): JSX.Element {
    if (!("hits" in answer)) {
      return (
        <Empty icon="clock" title="Building the index">
          <p>This happens once a crawl.</p>
          <progress class="tone-accent" value={answer.progress} aria-label="Progress" />
        </Empty>
      );
    }
    if (!answer.total) {
      return (
        <Empty icon="search" title="No page has these words">
          <p>Check the spelling, or try fewer words.</p>
        </Empty>
      );
    }
    return (
      <>
        <small role="status">
          {answer.isPartial
            ? `No page has every word. ${counted(answer.total, "page")} with some of them:`
            : counted(answer.total, "page")}
        </small>
        <ol class="card flush rows hits" aria-busy={found.isStale}>
          {answer.hits.map((hit) => (
            <Hit key={hit.url} crawl={crawl} hit={hit} />
          ))}
        </ol>
        <Pager size={SHOWN} hasMore={offset + SHOWN < answer.total} />
      </>
    );
  }

  return (
    <div class="stack tight reading">
      <div class="toolbar">
        <SearchBox
          label="Search this site's text"
          value={q}
          onChange={(value) => setQuery({ q: value, offset: null })}
        />
        <Switch
          label="Rank by PageRank"
          isOn={rank === "pageRank"}
          onChange={(isOn) => setQuery({ rank: isOn && "pageRank", offset: null })}
        />
        {fetchedPages > totalPages && (
          <Switch
            label="Include noindex pages and duplicates"
            isOn={query.all}
            onChange={(isOn) => setQuery({ all: isOn, offset: null })}
          />
        )}
      </div>
      {q.trim() ? (
        <Await of={found}>{results}</Await>
      ) : (
        <Empty icon="search" title={`Search ${counted(query.all ? fetchedPages : totalPages, "page")}`}>
          <p>Type words, or a phrase in double quotes. Titles and headings weigh more than other text.</p>
        </Empty>
      )}
    </div>
  );
}
