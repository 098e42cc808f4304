import type { JSX } from "preact";
import { clip } from "../../../export/escape";
import { type Basis, type Evidence, type Finding, SEVERITIES } from "../../../model/audit";
import { counted } from "../../../model/wording";
import { withLabels } from "../../core/labels";
import { withPaths } from "../../core/wording";
import { Icon } from "../../parts/icon";
import { useFirst } from "../../parts/layout";
import { listHref, OutLink, siteOf, UrlLink } from "../../parts/links";
import type { CrawlProps } from "../run/props";

const BASES: Record<Basis, string> = {
  google: "Documented by Google",
  standard: "A web standard",
  convention: "A convention",
};

export const bySeverity = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

/** Rules write code between backticks. */
const withCode = (text: string): (string | JSX.Element)[] =>
  withLabels(text)
    .split("`")
    .map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part));

export function Advice({ finding }: { finding: Finding }): JSX.Element {
  const { why, fix, basis, source } = finding;
  return (
    <div class="advice">
      <div>
        <h3 class="kicker">Why it matters</h3>
        <p>{withCode(why)}</p>
        {source ? (
          <small>
            <OutLink url={source}>{BASES[basis]}</OutLink>
          </small>
        ) : (
          basis === "convention" && <small>{BASES[basis]}</small>
        )}
      </div>
      <div>
        <h3 class="kicker">How to fix it</h3>
        <ol class={fix.length > 1 ? "steps" : ""}>
          {fix.map((step) => (
            <li key={step}>{withCode(step)}</li>
          ))}
        </ol>
      </div>
    </div>
  );
}

function Found({ crawl, evidence: { value, target, anchor } }: CrawlProps & { evidence: Evidence }): JSX.Element {
  if (!target) return <>{clip(value, 400)}</>;
  // Most values start with the link's target, so it is left out here rather than shown twice.
  const rest = `${value} `.startsWith(`${target} `) ? value.slice(target.length) : value && `: ${value}`;
  return (
    <>
      {anchor && (
        <>
          <q>{clip(anchor, 120)}</q> →{" "}
        </>
      )}
      <UrlLink crawl={crawl} url={target} />
      {clip(withPaths(rest, siteOf(crawl)), 400)}
    </>
  );
}

export function EvidenceList({
  crawl,
  evidence,
  first,
}: CrawlProps & { evidence: Evidence[]; first: number }): JSX.Element | null {
  const [shown, more] = useFirst(evidence, first);
  if (!evidence.length) return null;
  return (
    <div>
      <h3 class="kicker">Evidence</h3>
      <ul class="evidence">
        {shown.map((item) => (
          <li key={`${item.url} ${item.target} ${item.value}`}>
            <UrlLink crawl={crawl} url={item.url} />
            <div>
              <Found crawl={crawl} evidence={item} />
            </div>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

/** Leads to every case that a finding or a fix counts. Its evidence is only a sample of them. */
export const CasesLink = ({ crawl, where, count }: CrawlProps & { where: string; count: number }): JSX.Element => (
  <a class="button small" href={listHref(crawl.id, { table: "cases", where })}>
    <Icon name="pages" /> List {counted(count, "case")}
  </a>
);

export const RuleIds = ({ ids }: { ids: string[] }): JSX.Element => (
  <ul class="tags">
    {ids.map((id) => (
      <li key={id}>
        <code>{id}</code>
      </li>
    ))}
  </ul>
);
