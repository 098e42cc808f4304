import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { capitalised } from "../../../export/report/names";
import { counted } from "../../../model/wording";
import type { PageList } from "../../../tables/schemas";
import { refresh } from "../../core/load";
import { useQuery } from "../../core/router";
import { Button } from "../../parts/button";
import { Stats } from "../../parts/charts";
import { Dialog } from "../../parts/dialog";
import { Chips, SearchBox, Switch } from "../../parts/filters";
import { Note } from "../../parts/note";
import { Empty, Failure, Skeleton } from "../../parts/states";
import { ExportList } from "../run/exports";
import type { CrawlProps } from "../run/props";
import { isAtWork } from "../start/crawl-list";
import { ColumnPicker } from "./column-picker";
import { COLUMNS, PAGE_FILTERS, PAGE_SORTS } from "./columns";
import { useRanges } from "./ranges";
import { PageTable } from "./table";
import { useWindow } from "./window";

const LIVE_MS = 2000;
/** Formats that can list any URL, and those that need a page. */
const URL_FORMATS = /^(csv|txt|json)$/;
const PAGE_FORMATS = /^(jsonl|sitemap|markdown|markdown-zip)$/;

function ListStats({
  crawl,
  head: { total, stats },
  noun,
}: CrawlProps & { head: Omit<PageList, "pages">; noun: string }): JSX.Element {
  const isRanked = crawl.summary !== null && noun !== "URLs";
  return (
    <div role="status">
      <Stats
        of={[
          [noun, total],
          isRanked && ["Indexable", stats.indexable],
          isRanked && ["Duplicates", stats.duplicates],
          isRanked && ["Orphans", crawl.summary!.complete ? stats.orphans : null],
          stats.errors > 0 && ["Errors", stats.errors],
          isRanked && ["Words", stats.words],
          isRanked && ["Mean depth", stats.meanDepth?.toFixed(1)],
        ]}
      />
    </div>
  );
}

export function Pages({ crawl }: CrawlProps): JSX.Element {
  const [query, setQuery] = useQuery();
  const [isExporting, setExporting] = useState(false);
  const { q = "", rule } = query;
  const filter = PAGE_FILTERS.find((name) => name === query.filter) ?? "all";
  const sort = PAGE_SORTS.find((name) => name === query.sort) ?? "crawl";
  const isFalling = query.order === "desc";
  const narrowing = { q: q.trim(), filter, rule, canonicalOnly: query.canonicalOnly === "true" };
  const listed = { ...narrowing, sort, order: isFalling ? "desc" : "asc" } as const;

  const body = useRef<HTMLTableSectionElement>(null);
  const range = useWindow(body);
  const list = useRanges(
    crawl.id,
    listed,
    range.from,
    range.to,
    isAtWork(crawl) ? Math.floor(Date.now() / LIVE_MS) : 0,
  );
  const { head, error } = list;
  const onSort = (by: string, falls: boolean): void => {
    setQuery({ sort: by !== "crawl" && by, order: falls && "desc" });
    if (range.from > 0) scrollTo(0, 0);
  };
  const listsPages = !/^(errors|redirects|unvisited)$/.test(filter);
  const isNarrowed = !!(q || rule || narrowing.canonicalOnly || filter !== "all");

  return (
    <div class="stack tight">
      <div class="toolbar">
        <SearchBox label="Filter by URL" value={q} onChange={(value) => setQuery({ q: value })} />
        <Chips
          label="Show"
          value={filter}
          onChange={(value) => setQuery({ filter: value !== "all" && value })}
          choices={PAGE_FILTERS.map((value) => ({ value, label: value === "all" ? "All pages" : capitalised(value) }))}
        />
        <span class="push">
          <Switch
            label="Canonical only"
            isOn={narrowing.canonicalOnly}
            onChange={(canonicalOnly) => setQuery({ canonicalOnly })}
          />
        </span>
        {crawl.summary && (
          <select
            class="sort-select"
            aria-label="Sort by"
            value={sort}
            onChange={({ currentTarget: { value } }) =>
              onSort(value, !!COLUMNS.find(({ name }) => name === value)?.isFalling)
            }
          >
            {PAGE_SORTS.map((name) => (
              <option key={name} value={name}>
                {COLUMNS.find((column) => column.name === name)?.label ?? "Crawl order"}
              </option>
            ))}
          </select>
        )}
        {crawl.summary && (
          <span class="sort-select">
            <Button
              icon={isFalling ? "down" : "up"}
              label="Reverse the order"
              onClick={() => onSort(sort, !isFalling)}
            />
          </span>
        )}
      </div>
      {rule && (
        <Note>
          Only URLs that fail <code>{rule}</code>.{" "}
          <Button isSmall onClick={() => setQuery({ rule: null })}>
            Show all
          </Button>
        </Note>
      )}
      {!crawl.summary && <Note>The crawl is not done. Sorting, ranks, duplicates and orphans come when it is.</Note>}
      {head && (
        <div class="list-head">
          <ListStats crawl={crawl} head={head} noun={listsPages ? (rule ? "Affected" : "Pages") : "URLs"} />
          {crawl.summary && head.total > 0 && (
            <div class="list-actions">
              <ColumnPicker />
              <Button isSmall icon="download" onClick={() => setExporting(true)}>
                Export<span class="wide-only"> this list</span>
              </Button>
            </div>
          )}
        </div>
      )}
      {error && head && (
        <div class="stuck">
          <Note tone="high">
            {error.message}{" "}
            <Button isSmall onClick={refresh}>
              Try again
            </Button>
          </Note>
        </div>
      )}
      {!head && (error ? <Failure error={error} /> : <Skeleton />)}
      {!!head?.total && <PageTable {...{ crawl, list, range, body, sort, isFalling, onSort }} />}
      {head?.total === 0 && (
        <Empty icon="search" title={isNarrowed ? "No URL matches" : "No pages yet"}>
          {filter === "orphans" && !crawl.summary?.complete && (
            <p>Orphans are judged only after a crawl of the whole site by its links.</p>
          )}
          {isNarrowed && (
            <Button onClick={() => setQuery({ q: null, filter: null, rule: null, canonicalOnly: null })}>
              Clear the filters
            </Button>
          )}
        </Empty>
      )}
      {isExporting && head && (
        <Dialog isWide title={`Export ${counted(head.total, "URL")}`} onClose={() => setExporting(false)}>
          <ExportList
            crawl={crawl}
            only={(format) => URL_FORMATS.test(format) || (listsPages && PAGE_FORMATS.test(format))}
            query={{ ...narrowing, all: true }}
          />
        </Dialog>
      )}
    </div>
  );
}
