import type { JSX } from "preact";
import {
  REPETITION_NAMES,
  REPETITIONS,
  type ScanReport,
  type WordCounts,
  type WordReport,
} from "../../../model/word-counts";
import { grouped } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { useLoad } from "../../core/load";
import { useQuery } from "../../core/router";
import { shortUrl } from "../../core/wording";
import { Meter, Stats } from "../../parts/charts";
import { Chips } from "../../parts/filters";
import { Card, Table } from "../../parts/layout";
import { siteOf, UrlLink } from "../../parts/links";
import { Pager, useOffset } from "../../parts/pager";
import { Await, Empty } from "../../parts/states";
import { ExportList, isForTranslation } from "../run/exports";
import type { CrawlProps } from "../run/frame";

const SHOWN = 50;

function Classes({ counts }: { counts: WordCounts }): JSX.Element {
  const hasAsian = counts.total.asianCharacters > 0;
  return (
    <Card isFlush title="Repetition">
      <Table
        label="Repetition"
        columns={["Class", "Words", "Share", "Segments", "Characters", ...(hasAsian ? ["Asian characters"] : [])]}
      >
        {[...REPETITIONS.toReversed(), "total" as const].map((name) => {
          const { words, segments, characters, asianCharacters } = counts[name];
          const share = words / (counts.total.words || 1);
          return (
            <tr key={name} class={name === "total" ? "total" : ""}>
              <th scope="row">
                <b>{name === "total" ? "Total" : REPETITION_NAMES[name].label}</b>
                {name !== "total" && <small class="wide-only">{REPETITION_NAMES[name].meaning}</small>}
              </th>
              <td>{grouped(words)}</td>
              <td>
                <span class="share">
                  {name !== "total" && <Meter share={share} tone={name === "unique" ? "accent" : "info"} />}
                  <span>{Math.round(share * 100)}%</span>
                </span>
              </td>
              <td>{grouped(segments)}</td>
              <td>{grouped(characters)}</td>
              {hasAsian && <td>{grouped(asianCharacters)}</td>}
            </tr>
          );
        })}
      </Table>
    </Card>
  );
}

function Scan({ scan }: { scan: ScanReport }): JSX.Element {
  return (
    <Card title="Since the last scan" aside={scan.isStored ? "Added to the dictionary" : "Not added to a dictionary"}>
      <Stats
        of={[
          ["New entries", scan.new.entries],
          ["New words", scan.new.counts.total.words],
          ["Of them unique", scan.new.counts.unique.words],
          scan.dictionary && ["Entries in the dictionary", scan.dictionary.entries],
          scan.dictionary && ["Words in the dictionary", scan.dictionary.counts.total.words],
        ]}
      />
    </Card>
  );
}

function Rows({ crawl, report }: CrawlProps & { report: WordReport }): JSX.Element {
  const [[query, setQuery], offset] = [useQuery(), useOffset()];
  const by = query.by === "pages" ? "pages" : "prefixes";
  const classes = REPETITIONS.toReversed();
  const choices = [
    { value: "prefixes", label: "By section", count: report.prefixes.total },
    { value: "pages", label: "By page", count: report.pages.total },
  ];
  return (
    <Card
      isFlush
      title="Words"
      aside={
        <Chips label="Rows" choices={choices} value={by} onChange={(value) => setQuery({ by: value, offset: null })} />
      }
    >
      <Table
        label="Words by place"
        columns={[by === "pages" ? "Page" : "Section", "Total", ...classes.map((name) => REPETITION_NAMES[name].label)]}
      >
        {report[by].rows.map(({ url, counts }) => (
          <tr key={url}>
            <th scope="row">{by === "pages" ? <UrlLink crawl={crawl} url={url} /> : shortUrl(url, siteOf(crawl))}</th>
            {["total" as const, ...classes].map((name) => (
              <td key={name} class={counts[name].words ? "" : "soft"}>
                {grouped(counts[name].words)}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <Pager size={SHOWN} hasMore={offset + SHOWN < report[by].total} />
    </Card>
  );
}

export function Words({ crawl }: CrawlProps): JSX.Element {
  const path = withQuery(`/crawls/${crawl.id}/words`, { offset: useOffset(), limit: SHOWN });
  const loaded = useLoad<WordReport>(crawl.options.words ? path : null, { keepsLast: true });
  if (!crawl.options.words) {
    return (
      <Empty icon="words" title="Words were not counted">
        <p>
          To quote a translation, Sitewalk counts a site's words and how many of them repeat. That takes a crawl that
          asks for it.
        </p>
        <a class="button primary" href={withQuery("/", { from: crawl.id, lift: "words" })}>
          Count this site's words
        </a>
      </Empty>
    );
  }
  return (
    <Await of={loaded}>
      {(report) => (
        <div class="stack">
          <div class="card">
            <Stats
              of={[
                ["Words in all", report.site.total.words],
                ["Unique words", report.site.unique.words],
                ["Repeated words", report.site.total.words - report.site.unique.words],
                ["Pages", report.pages.total],
                ["Language", report.language === "und" ? null : report.language],
              ]}
            />
          </div>
          {report.scan?.dictionary && <Scan scan={report.scan} />}
          <div class="split">
            <Classes counts={report.site} />
            <Card title="For the translator">
              <ExportList crawl={crawl} only={isForTranslation} />
            </Card>
          </div>
          <Rows crawl={crawl} report={report} />
        </div>
      )}
    </Await>
  );
}
