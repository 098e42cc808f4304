import type { JSX } from "preact";
import type { PageSpeedResult } from "../../../model/checks";
import { counted, duration } from "../../../model/wording";
import { Card } from "../../parts/layout";
import { UrlLink } from "../../parts/links";
import { Ring } from "../../parts/marks";
import type { CrawlProps } from "../run/props";

export function PageSpeed({ crawl, results }: CrawlProps & { results: PageSpeedResult[] }): JSX.Element {
  return (
    <Card isFlush title="Loading speed" aside="PageSpeed Insights, one page a template">
      <ul class="rows">
        {results.map(({ url, pages, measures, error }) => (
          <li key={url} class="row">
            <Ring score={measures?.score ?? null} />
            <span class="grow">
              <UrlLink crawl={crawl} url={url} />
              <small>
                {measures
                  ? `Largest paint ${measures.lcp ? `after ${duration(measures.lcp.ms)}` : "not measured"}`
                  : `The test failed. ${error}`}
              </small>
            </span>
            <small>{counted(pages, "page")} like it</small>
          </li>
        ))}
      </ul>
    </Card>
  );
}
