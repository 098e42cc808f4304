import { CONVENTION, google, htmlStandard } from "../basis";
import { probed, RESOURCES } from "../needs";
import type { Rule } from "../rule";
import { EARLY_HEAD } from "../shared-causes";
import { eachContentPage, eachPage, eachResource, kilobytes, marked, markOf } from "../visit";

const GOOGLEBOT = google("crawling-indexing/googlebot");
const MB = 2 ** 20;

export const markup: Rule[] = [
  {
    id: "html-over-limit",
    area: "crawlability",
    severity: "high",
    basis: GOOGLEBOT,
    title: "Page is larger than Googlebot reads",
    threshold: [2, "MB"],
    why: "Google ignores everything after the first 2 MB.",
    fix: ["Move inline data, scripts and images into files, or split the page."],
    check: eachContentPage(({ response }, { limit }) => response.bytes > limit * MB && kilobytes(response.bytes)),
  },
  {
    id: "resource-over-limit",
    area: "crawlability",
    severity: "medium",
    basis: GOOGLEBOT,
    title: "Script or style is larger than Googlebot reads",
    threshold: [2, "MB"],
    needs: [RESOURCES],
    why: "Google cuts the file at 2 MB, and may then fail to render the page.",
    fix: ["Split the bundle."],
    check: eachResource((id, kind, { site: { urls }, limit }) => {
      const bytes = kind === "script" || kind === "style" ? (urls.detail(id).bytes ?? 0) : 0;
      return (
        bytes > limit * MB && { value: kilobytes(bytes), cause: { key: `heavy ${id}`, title: `Split ${urls.url(id)}` } }
      );
    }),
  },
  {
    id: "head-ended-early",
    area: "seo",
    severity: "medium",
    basis: google("crawling-indexing/valid-page-metadata"),
    title: "An element ends the head early",
    why: "Google stops reading the head at the first element that does not belong there.",
    fix: ["Move that element into the body, or below the metadata."],
    check: eachPage((page) => page.signals.marks.headEnded && { value: markOf(page, "headEnded")!, cause: EARLY_HEAD }),
  },
  {
    id: "html-structure",
    area: "content",
    severity: "low",
    basis: htmlStandard("semantics.html#the-html-element"),
    title: "Page has a second head or body",
    why: "A whole document has been pasted into another, and its metadata lands in the body.",
    fix: ["Include only the inner content."],
    check: marked("structure"),
  },
  {
    id: "doctype-missing",
    area: "content",
    severity: "low",
    basis: htmlStandard("syntax.html#the-doctype"),
    title: "Page has no doctype",
    why: "Browsers lay it out in quirks mode.",
    fix: ["Start the page with <!doctype html>."],
    check: marked("noDoctype"),
  },
  {
    id: "charset-missing",
    area: "content",
    severity: "low",
    basis: htmlStandard("semantics.html#charset"),
    title: "Page does not declare its encoding",
    why: "Browsers have to guess, and may garble the text.",
    fix: ['Put <meta charset="utf-8"> first in the head.'],
    check: eachContentPage(
      ({ signals, response }) =>
        signals.marks.noCharset &&
        !/charset|xhtml/i.test(response.headers["content-type"] ?? "") &&
        "no charset in the header or a meta tag",
    ),
  },
  {
    id: "base-invalid",
    area: "crawlability",
    severity: "low",
    basis: htmlStandard("semantics.html#the-base-element"),
    title: "Base element is empty, malformed or repeated",
    why: "Relative links may not lead where they were meant to.",
    fix: ["Keep one <base> with a valid href, or none."],
    check: marked("badBase"),
  },
  {
    id: "id-duplicate",
    area: "accessibility",
    severity: "info",
    basis: htmlStandard("dom.html#the-id-attribute"),
    title: "An id is used twice",
    why: "Labels, fragments and scripts find only the first.",
    fix: ["Make each id unique on its page."],
    check: marked("duplicateId"),
  },
  {
    id: "favicon-missing",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "The site has no icon",
    needs: [probed("favicon")],
    why: "Search results and browser tabs show a blank one.",
    fix: ['Add <link rel="icon"> to the home page, or serve /favicon.ico.'],
    check: eachPage(
      ({ id, signals }, { site }) =>
        id === site.crawl.startId &&
        signals.marks.noIcon &&
        [404, 410].includes(site.gathered.checks!.favicon!) && {
          value: "no icon link, and no /favicon.ico",
          sitewide: true,
        },
    ),
  },
];
