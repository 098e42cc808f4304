import type { JSX } from "preact";
import type { Why } from "../../../model/api";
import type { PageReport } from "../../../tables/schemas";
import { isPageRow, type Row, statusTone } from "../../core/url-states";
import { Card } from "../../parts/layout";
import { UrlLink } from "../../parts/links";
import { Badge } from "../../parts/marks";
import { Sentence } from "../../parts/sentence";
import type { CrawlProps } from "../run/props";

export function Redirects({ crawl, row }: CrawlProps & { row: Row }): JSX.Element | null {
  if (!row.redirectChain?.length) return null;
  const hops = isPageRow(row) ? [...row.redirectChain, row] : row.redirectChain;
  return (
    <Card title="Redirect chain">
      <ol class="trail">
        {hops.map(({ url, status }) => (
          <li key={url}>
            <UrlLink crawl={crawl} url={url} />
            <Badge tone={statusTone(status)}>{status || "No answer"}</Badge>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function Priority({ steps }: { steps: PageReport["priority"] }): JSX.Element {
  return (
    <Card title="How its priority came about">
      <ol class="trail">
        {steps.map(({ label, value }, at) => (
          <li key={label}>
            <span>{label}</span>
            <b>{value.toFixed(at === steps.length - 1 ? 1 : 2)}</b>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function Discovery({ crawl, why }: CrawlProps & { why: Why }): JSX.Element {
  return (
    <Card title={why.known ? "How it was found" : "Why it is not here"}>
      {why.path.length > 1 && (
        <ol class="trail">
          {why.path.map((url) => (
            <li key={url}>
              <UrlLink crawl={crawl} url={url} />
            </li>
          ))}
        </ol>
      )}
      <ul class="reasons">
        {why.explanation.map((sentence) => (
          <li key={sentence}>
            <Sentence text={sentence} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
