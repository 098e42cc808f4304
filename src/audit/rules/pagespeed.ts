import type { PageSpeedMeasures, Waste } from "../../model/checks";
import { counted } from "../../model/wording";
import { DEFECT, googleAt } from "../basis";
import type { Need, Occurrence, Rule, RuleContext } from "../rule";
import { kilobytes, wholeSite } from "../visit";

type Measure = Exclude<keyof PageSpeedMeasures, "score">;

const NOT_ASKED = { reason: "PageSpeed Insights was not asked.", option: "SITEWALK_PSI_KEY" };

const insight = (path: string): Rule["basis"] => googleAt(`https://developer.chrome.com/docs/${path}`);

const measured =
  (name: Measure): Need =>
  ({ gathered: { pagespeed } }) => {
    if (!pagespeed) return NOT_ASKED;
    if (pagespeed.some(({ measures }) => measures?.[name])) return null;
    return { reason: pagespeed.find(({ error }) => error)?.error ?? "The Lighthouse result does not have this audit." };
  };

/** Builds a rule's `needs` and `check` from a function that judges one PageSpeed measure of a tested page. */
function eachTest<M extends Measure>(
  name: M,
  judge: (measure: NonNullable<PageSpeedMeasures[M]>, run: RuleContext) => Occurrence | false,
): Pick<Rule, "needs" | "check"> {
  return {
    needs: [measured(name)],
    check: (run) => ({
      end() {
        for (const { url, pages, measures } of run.site.gathered.pagespeed!) {
          const measure = measures?.[name];
          const found = measure && judge(measure, run);
          if (found) run.report(run.site.find(url), { ...found, url, share: pages / run.site.htmlShape.pages });
        }
      },
    }),
  };
}

function files(wastes: Waste[]): Occurrence | false {
  const cost = ({ ms, bytes }: Waste) => (ms ? ` (${ms} ms)` : bytes ? ` (${kilobytes(bytes)})` : "");
  return (
    wastes.length > 0 && {
      value: `${counted(wastes.length, "file")}: ${wastes.map((waste) => waste.url + cost(waste)).join(", ")}`,
      target: wastes[0]!.url,
    }
  );
}

export const pagespeed: Rule[] = [
  {
    id: "lcp-phases",
    area: "performance",
    severity: "medium",
    basis: googleAt("https://web.dev/articles/optimize-lcp"),
    title: "Largest contentful paint is slow",
    threshold: [2500, "ms"],
    why: "It is a Core Web Vital: how long a visitor on a phone waits for the main content.",
    fix: [
      "Work on the longest phase: cache the page for the first byte, preload the image for load delay, shrink it for load duration, and unblock rendering for render delay.",
    ],
    ...eachTest(
      "lcp",
      ({ ms, element, phases }, { limit }) =>
        ms > limit && {
          value: [
            `${ms} ms${element ? ` for ${element}` : ""}`,
            ...phases.map((phase) => `${phase.name} ${phase.ms} ms`),
          ].join("; "),
        },
    ),
  },
  {
    id: "render-blocking-resources",
    area: "performance",
    severity: "low",
    basis: insight("performance/insights/render-blocking"),
    title: "Files delay the first paint",
    why: "The page stays blank until they have loaded.",
    fix: ["Defer the scripts, and inline the few styles that the first screen needs."],
    ...eachTest("renderBlocking", files),
  },
  {
    id: "unused-javascript",
    area: "performance",
    severity: "low",
    basis: insight("lighthouse/performance/unused-javascript"),
    title: "Page loads JavaScript that it does not use",
    why: "It is downloaded and parsed for nothing.",
    fix: ["Split bundles by page, and remove tags that are no longer needed."],
    ...eachTest("unusedJavascript", files),
  },
  {
    id: "font-display",
    area: "performance",
    severity: "low",
    basis: insight("performance/insights/font-display"),
    title: "Text is invisible while a font loads",
    why: "Visitors wait to read text that has already arrived.",
    fix: ["Add font-display: swap or optional to the @font-face rule."],
    ...eachTest("fontDisplay", files),
  },
  {
    id: "cache-ttl",
    area: "performance",
    severity: "low",
    basis: insight("performance/insights/cache"),
    title: "Files have a short cache lifetime",
    why: "Returning visitors download them again.",
    fix: ["Put a version in their names, and cache them for a year."],
    ...eachTest("shortCache", files),
  },
  {
    id: "pagespeed-failed",
    area: "performance",
    severity: "info",
    basis: DEFECT,
    title: "PageSpeed Insights could not test a page",
    needs: [({ gathered }) => (gathered.pagespeed ? null : NOT_ASKED)],
    why: "The speed of that page's template is unknown.",
    fix: ["Check the key and its quota, and that the page is public."],
    check: wholeSite(({ site }) => site.gathered.pagespeed!.map(({ url, error }) => error && { url, value: error })),
  },
];
