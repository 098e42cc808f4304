import { CONVENTION, wcag } from "../basis";
import type { Rule } from "../rule";
import { sameText } from "../same-text";
import { eachContentPage, eachFirstPage, marked, markOf } from "../visit";

export const headings: Rule[] = [
  {
    id: "h1-missing",
    area: "content",
    severity: "medium",
    basis: CONVENTION,
    title: "Page has no H1",
    why: "The main heading tells readers, screen readers and search engines what the page is about.",
    fix: ["Mark the page's visible headline up as <h1>."],
    check: eachFirstPage(({ isHome, signals: { marks, headline } }) => {
      return (
        marks.noH1?.[1] ??
        (marks.logoH1 && !headline && !isHome && `the only <h1> is the site's logo: ${marks.logoH1[1]}`)
      );
    }),
  },
  {
    id: "h1-multiple",
    area: "content",
    severity: "low",
    basis: CONVENTION,
    title: "Page has several H1s",
    why: "It is unclear which is the page's headline. An H1 around the site's logo is not counted here, though a page's `h1Count` includes it.",
    fix: ["Keep one <h1>, and make the others <h2>."],
    check: eachFirstPage(({ facts: { counts }, signals: { marks } }) => {
      const hasLogo = marks.logoH1?.[0] === 1;
      return (
        counts.h1 - Number(hasLogo) > 1 && `${counts.h1} <h1> elements${hasLogo ? ", of which one is the logo" : ""}`
      );
    }),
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
    check: eachContentPage(
      ({ signals: { heading } }, { limit }) =>
        heading && heading[0] > limit && `${heading[0]} characters: ${heading[1]}`,
    ),
  },
  {
    id: "heading-skip",
    area: "accessibility",
    severity: "info",
    basis: CONVENTION,
    title: "Heading levels are skipped",
    why: "People who move through a page by its headings are left wondering what they missed.",
    fix: ["Go down one level at a time, and set the size in CSS."],
    check: marked("headingSkip"),
  },
  {
    id: "heading-empty",
    area: "accessibility",
    severity: "low",
    basis: wcag("headings-and-labels"),
    title: "Heading is empty",
    why: "A screen reader announces a heading with nothing in it.",
    fix: ["Give it text, or remove it."],
    check: eachContentPage((page) => {
      const value = markOf(page, "headingEmpty");
      return !(page.signals.marks.noH1 && value === "an empty <h1>") && value;
    }),
  },
];
