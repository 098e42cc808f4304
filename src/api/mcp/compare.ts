import * as z from "zod";
import { type Capped, CHANGE_KINDS, type Comparison, type RuleChange } from "../../model/compare";
import { compare } from "../compare";
import { crawlArgument, crawlIdOf, nextOffset, pageArguments, tool, waitArgument } from "./tool";

const SAMPLES = 3;

const SECTIONS = [
  "noLongerIndexable",
  "newFindings",
  "fixedFindings",
  "remainingFindings",
  "added",
  "removed",
  ...CHANGE_KINDS,
] as const;
type Section = (typeof SECTIONS)[number];

/** The lists that the overview shows no samples of, because they are not changes. */
const QUIET: Section[] = ["remainingFindings", "fixedFindings"];

const rules = ({ count, items }: Capped<RuleChange>): Capped<object> => ({
  count,
  items: items.map(({ rule, severity, title, count, urls }) => ({
    rule,
    severity,
    title,
    count,
    urls: urls.slice(0, SAMPLES),
  })),
});

const sectionsOf = ({
  noLongerIndexable,
  findings,
  added,
  removed,
  changes,
}: Comparison): Record<Section, Capped<object>> => ({
  noLongerIndexable,
  newFindings: rules(findings.new),
  fixedFindings: rules(findings.fixed),
  remainingFindings: rules(findings.remaining),
  added,
  removed,
  ...changes,
});

export const compareRuns = tool({
  name: "compare_runs",
  description:
    "What changed between two crawls, matched by path, so they may be of two hosts: pass production as before and staging as after. It gives counts and the first cases; name a section to page through it. get_findings explains a new finding's rule.",
  input: z.strictObject({
    before: crawlArgument,
    after: crawlArgument,
    section: z.enum(SECTIONS).optional(),
    ...pageArguments(20),
    waitSeconds: waitArgument,
  }),
  async run(call, { section, offset, limit, waitSeconds, ...input }) {
    const [before, after] = [await crawlIdOf(call, input.before), await crawlIdOf(call, input.after)];
    const polled = await compare(call, before, after, waitSeconds * 1000);
    if ("progress" in polled) return { state: "working", progress: polled.progress, next: "Make the same call again." };
    const comparison: Comparison = JSON.parse(polled.value);
    const sections = sectionsOf(comparison);
    if (section) {
      const { count, items } = sections[section];
      const shown = items.slice(offset, offset + limit);
      return { section, count, nextOffset: nextOffset(offset, shown.length, items.length), site: { [section]: shown } };
    }
    const side = ({ id, pages, truncated, completeness, scores }: Comparison["before"]): object => ({
      id,
      pages,
      truncated,
      completeness: completeness.state,
      score: scores?.overall,
    });
    // A gap's message may hold a URL of the site.
    const gaps = (["before", "after"] as const).flatMap((crawl) =>
      comparison[crawl].completeness.gaps.map((gap) => ({ crawl, ...gap })),
    );
    const news = SECTIONS.filter((name) => sections[name].count > 0 && !QUIET.includes(name));
    const first = (name: Section): object[] => sections[name].items.slice(0, name === "newFindings" ? limit : SAMPLES);
    return {
      before: side(comparison.before),
      after: side(comparison.after),
      scoreChange: comparison.scoreChange,
      counts: Object.fromEntries(SECTIONS.map((name) => [name, sections[name].count])),
      notices: comparison.notices,
      site: { ...Object.fromEntries(news.map((name) => [name, first(name)])), ...(gaps.length > 0 && { gaps }) },
    };
  },
});
