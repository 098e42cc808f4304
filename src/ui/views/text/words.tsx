import type { JSX } from "preact";
import {
  countColumns,
  countRows,
  type LanguageCounts,
  type ScanReport,
  type WordCounts,
  type WordReport,
} from "../../../model/word-counts";
import { grouped } from "../../../model/wording";
import { withQuery } from "../../core/api";
import { useApi } from "../../core/load";
import { useQuery } from "../../core/router";
import { shortUrl } from "../../core/wording";
import { Meter, Stats } from "../../parts/charts";
import { Chips } from "../../parts/filters";
import { Card, Table } from "../../parts/layout";
import { siteOf, UrlLink } from "../../parts/links";
import { Pager, useOffset } from "../../parts/pager";
import { Await, Empty } from "../../parts/states";
import { ExportList, isForTranslation } from "../run/exports";
import { PartialNote } from "../run/partial";
import type { CrawlProps } from "../run/props";

const SHOWN = 50;

function Classes({ counts }: { counts: WordCounts }): JSX.Element {
  const hasAsian = counts.total.asianCharacters > 0;
  return (
    <Card isFlush title="Repetition">
      <Table
        label="Repetition"
        columns={["Class", "Words", "Share", "Segments", "Characters", ...(hasAsian ? ["Asian characters"] : [])]}
      >
        {countRows(counts).map(({ name, label, meaning, amount, isBand }) => {
          const { words, segments, characters, asianCharacters } = amount;
          const share = words / (counts.total.words || 1);
          return (
            <tr key={name} class={name === "total" ? "total" : isBand ? "part" : ""}>
              <th scope="row">
                <b>{label}</b>
                {meaning && <small class="wide-only">{meaning}</small>}
              </th>
              <td>{grouped(words)}</td>
              <td>
                <span class="share">
                  {name !== "total" && <Meter share={share} tone={name === "unique" || isBand ? "accent" : "info"} />}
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

function Scan({ scan, added }: { scan: ScanReport; added: ScanReport["new"] }): JSX.Element {
  return (
    <Card title="Since the last scan" aside={scan.isStored ? "Added to the dictionary" : "Not added to a dictionary"}>
      <Stats
        of={[
          ["New entries", added.entries],
          ["New words", added.counts.total.words],
          ["Of them unique", added.counts.unique.words],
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
  const labels = countColumns(report.site).map(({ label, isBand }) => (isBand ? `(${label})` : label));
  const choices = [
    { value: "prefixes", label: "By section", count: report.prefixes.total },
    { value: "pages", label: "By page", count: report.pages.total },
  ];
  return (
    <Card
      isFlush
      title={report.languages.length > 1 ? "Words in all languages" : "Words"}
      aside={
        <Chips label="Rows" choices={choices} value={by} onChange={(value) => setQuery({ by: value, offset: null })} />
      }
    >
      <Table label="Words by place" columns={[by === "pages" ? "Page" : "Section", ...labels]}>
        {report[by].rows.map(({ url, counts }) => (
          <tr key={url}>
            <th scope="row">{by === "pages" ? <UrlLink crawl={crawl} url={url} /> : shortUrl(url, siteOf(crawl))}</th>
            {countColumns(counts).map(({ name, amount }) => (
              <td key={name} class={amount.words ? "" : "soft"}>
                {grouped(amount.words)}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <Pager size={SHOWN} hasMore={offset + SHOWN < report[by].total} />
    </Card>
  );
}

function Report({ crawl, report }: CrawlProps & { report: WordReport }): JSX.Element {
  const [query, setQuery] = useQuery();
  const { languages, scan } = report;
  const isMultilingual = languages.length > 1;
  const chosen: LanguageCounts | undefined = languages.find((it) => it.language === query.language) ?? languages[0];
  const [counts, language] = [chosen?.counts ?? report.site, chosen?.language ?? report.language];
  return (
    <div class="stack">
      <PartialNote crawl={crawl} />
      {isMultilingual && (
        <Chips
          label="Language, with its words"
          choices={languages.map((it) => ({ value: it.language, label: it.language, count: it.counts.total.words }))}
          value={language}
          onChange={(value) => setQuery({ language: value })}
        />
      )}
      <div class="card">
        <Stats
          of={[
            ["Words in all", counts.total.words],
            ["Unique words", counts.unique.words],
            ["Repeated words", counts.total.words - counts.unique.words],
            ["Pages", chosen?.pages ?? report.pages.total],
            ["Language", language === "und" ? null : language],
          ]}
        />
      </div>
      {scan?.dictionary && <Scan scan={scan} added={chosen?.new ?? scan.new} />}
      <div class="split">
        <Classes counts={counts} />
        <Card title="For the translator" aside={isMultilingual && scan ? `XLIFF in ${language}` : undefined}>
          <ExportList crawl={crawl} only={isForTranslation} query={isMultilingual ? { language } : {}} />
        </Card>
      </div>
      <Rows crawl={crawl} report={report} />
    </div>
  );
}

export function Words({ crawl }: CrawlProps): JSX.Element {
  const input = { id: crawl.id, query: { offset: useOffset(), limit: SHOWN } };
  const loaded = useApi("GET /api/crawls/:id/words", crawl.options.words ? input : null, { keepsLast: true });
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
  return <Await of={loaded}>{(report) => <Report crawl={crawl} report={report} />}</Await>;
}
