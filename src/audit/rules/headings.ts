import { CONVENTION, wcag } from "../basis";
import type { Rule } from "../rule";
import { sameText } from "../same-text";
import { eachIndexable, marked, markOf } from "../visit";

export const headings: Rule[] = [
  {
    id: "h1-missing",
    area: "content",
    severity: "medium",
    basis: CONVENTION,
    title: "Page has no H1",
    why: "The main heading tells readers, screen readers and search engines what the page is about.",
    fix: ["Mark the page's visible headline up as <h1>."],
    check: marked("noH1"),
    fails: { h1: null },
    passes: { h1: '<img src="/logo.svg" alt="Hill Gear" width="90" height="30">' },
  },
  {
    id: "h1-multiple",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Page has several H1s",
    why: "It is unclear which is the page's headline.",
    fix: ["Keep one <h1>, and make the others <h2>."],
    check: eachIndexable(({ facts: { counts } }) => counts.h1 > 1 && `${counts.h1} <h1> elements`),
    fails: { body: "<h1>Delivery</h1>" },
    passes: { body: "<template><h1>Delivery</h1></template>" },
  },
  {
    id: "h1-duplicate",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Pages share an H1",
    why: "A heading that fits many pages, such as the site's name, says nothing about this one.",
    fix: ["Give each page its own headline."],
    check: sameText("h1"),
    fails: { all: { h1: "Hill Gear" } },
    passes: { all: { h1: "Hill Gear" }, lang: "de", site: { "/b": { h1: "Hill Gear 2" } } },
  },
  {
    id: "heading-long",
    area: "content",
    severity: "info",
    basis: CONVENTION,
    title: "Heading is long",
    threshold: [70, "characters"],
    why: "Headings are for scanning. A long one is often a paragraph in the wrong tag.",
    fix: ["Shorten it, or make it a paragraph."],
    check: eachIndexable(
      ({ signals: { heading } }, { limit }) =>
        heading && heading[0] > limit && `${heading[0]} characters: ${heading[1]}`,
    ),
    fails: { body: `<h2>${"Boots and more ".repeat(5)}</h2>` },
    passes: { body: `<h2>${" ".repeat(80)}Boots</h2>` },
  },
  {
    id: "heading-skip",
    area: "accessibility",
    severity: "low",
    basis: CONVENTION,
    title: "Heading levels are skipped",
    why: "People who move through a page by its headings are left wondering what they missed.",
    fix: ["Go down one level at a time, and set the size in CSS."],
    check: marked("headingSkip"),
    fails: { body: "<h4>Sizes</h4>" },
    passes: { body: "<h2>Fit</h2><h3>Sizes</h3><h2>Care</h2><aside><h5>Offers</h5></aside>" },
  },
  {
    id: "heading-empty",
    area: "accessibility",
    severity: "low",
    basis: wcag("headings-and-labels"),
    title: "Heading is empty",
    why: "A screen reader announces a heading with nothing in it.",
    fix: ["Give it text, or remove it."],
    check: eachIndexable((page) => {
      const value = markOf(page, "headingEmpty");
      return !(page.signals.marks.noH1 && value === "an empty <h1>") && value;
    }),
    fails: { body: "<h2> </h2>" },
    passes: { body: "<div hidden><h2></h2></div>" },
  },
];
