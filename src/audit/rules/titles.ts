import type { PageType } from "../../model/page-types";
import { CONVENTION, google, htmlStandard } from "../basis";
import type { Rule } from "../rule";
import { sameText } from "../same-text";

import { eachIndexable, marked } from "../visit";

const TITLES = google("appearance/title-link");
const SNIPPETS = google("appearance/snippet");
const METADATA = google("crawling-indexing/valid-page-metadata");

const WIDE = /[\u1100-\u11ff\u2e80-\ud7af\uf900-\ufaff\uff00-\uff60]/g;

/** Characters as a result page shows them: Chinese, Japanese and Korean ones take the room of two. */
const columns = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

function measured(text: string): string {
  const width = columns(text);
  return `${text.length} characters${width > text.length ? `, as wide as ${width}` : ""}: ${text}`;
}

/** A rough width in 20 px Arial. */
function pixels(text: string): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return Math.round(
    10.6 * columns(text) - 5.2 * count(/[ijlftrI.,:;'|!() -]/g) + 3 * count(/[A-HK-Z]/g) + 5 * count(/[mwMW]/g),
  );
}

/** Descriptions are set in 14 px. */
const DESCRIPTION_SCALE = 14 / 20;

/** What editors and frameworks call a page that nobody has named. */
const DEFAULT_TITLE =
  /^(home( ?page)?|index|page|title|untitled( (document|page))?|(new|test) page|test|document|default( title)?|(react|vite|my) app|startseite|accueil|inicio|undefined|null)$/i;
const LEAST_TITLE = 12;
const SITE_NAME = / [|–—·-] [^|–—·]{1,35}$/;

const isUnnamed = (title: string): boolean =>
  DEFAULT_TITLE.test(title) || /^(untitled|undefined|null)? ?[|–—-] /i.test(title);
const isVague = (title: string): boolean => columns(title) < LEAST_TITLE || isUnnamed(title);

/** Nobody needs to be won over to these pages, so a word or two is enough for them. */
const isFormality = (type: PageType): boolean => type === "legal" || type === "contact";

/** A word that a text has at least this many times. */
function repeatedWord(text: string | null, times: number): string | undefined {
  if (!text || text.length < 5 * times - 1) return undefined;
  const words =
    text
      .toLowerCase()
      .match(/[\p{L}\d]{4,}/gu)
      ?.sort() ?? [];
  return words.find((word, at) => word === words[at + times - 1]);
}

/** What Liquid, Jinja, JavaScript, ERB, PHP and SEO plugins leave behind when a value is not filled in. */
const VARIABLE =
  /\{\{[^{}]{1,80}\}\}|\{%[^%]{1,80}%\}|\$\{[\w.]{1,80}\}|<[%?](=|php)[^>]{1,80}>|%%\w{1,40}%%|\[object Object\]|^(undefined|null)(?= [|–—-] )/;

export const titles: Rule[] = [
  {
    id: "title-missing",
    area: "seo",
    severity: "high",
    basis: TITLES,
    title: "Page has no title",
    why: "The title is the headline of a search result. Without one, Google makes one up.",
    fix: ["Add a <title> to the head that says what this page is about."],
    check: eachIndexable(
      ({ facts, signals }) => !facts.title && !signals.marks.titleInBody && "no title, or a blank one",
    ),
  },
  {
    id: "title-multiple",
    area: "seo",
    severity: "medium",
    basis: htmlStandard("semantics.html#the-title-element"),
    title: "Page has several titles",
    why: "A document may have one title. With more, a search engine may show the wrong one.",
    fix: ["Find the theme or plugin that writes the second title, and keep one."],
    check: marked("titleRepeated"),
  },
  {
    id: "title-outside-head",
    area: "seo",
    severity: "medium",
    basis: METADATA,
    title: "Title is outside the head",
    why: "Google expects metadata in the head, and may ignore a title in the body.",
    fix: ["Move the <title> into the head."],
    check: marked("titleInBody"),
  },
  {
    id: "title-duplicate",
    area: "seo",
    severity: "medium",
    basis: TITLES,
    title: "Pages share a title",
    why: "Searchers cannot tell the pages apart, and Google may rewrite their titles.",
    fix: [
      "Give each page a title that names what only it offers.",
      "If the pages have the same content, point their canonicals at one of them.",
    ],
    check: sameText("title"),
  },
  {
    id: "title-long",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Title is long",
    threshold: [60, "characters"],
    why: "Search results cut long titles short. The site's name at the end is not counted, since little is lost with it.",
    fix: ["Put the words that matter first, and drop the rest."],
    check: eachIndexable(
      ({ isLaterPage, facts: { title } }, { limit }) =>
        title && columns(title.replace(SITE_NAME, "")) > limit && !isLaterPage && measured(title),
    ),
  },
  {
    id: "title-short",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Title is short",
    threshold: [30, "characters"],
    why: "A few words seldom say enough to match a search or earn the click.",
    fix: ["Add what sets the page apart, and the site's name."],
    check: eachIndexable(
      ({ facts: { title }, type }, { limit }) =>
        title && !isFormality(type) && columns(title) < limit && !isVague(title) && measured(title),
    ),
  },
  {
    id: "title-vague",
    area: "seo",
    severity: "low",
    basis: TITLES,
    title: "Title says next to nothing",
    why: 'A title such as "Home" or "Untitled", or of under 12 characters, matches no search, and Google replaces it.',
    fix: ["Say what the page offers, and add the site's name."],
    check: eachIndexable(
      ({ facts: { title }, type }) => title && (isFormality(type) ? isUnnamed : isVague)(title) && measured(title),
    ),
  },
  {
    id: "title-unfilled",
    area: "seo",
    severity: "medium",
    basis: TITLES,
    title: "Title shows a template's variable",
    why: "Searchers see code where the page's name should be.",
    fix: ["Give the variable a value, or correct its name in the template."],
    check: eachIndexable(({ facts: { title, h1 }, signals }) => {
      const variable = title && VARIABLE.exec(title)?.[0];
      const headline = signals.headline ?? h1 ?? "";
      // An article about templates names the variable in its headline too, among other words.
      return variable && !(headline.includes(variable) && headline !== variable) && `"${title}"`;
    }),
  },
  {
    id: "title-stuffed",
    area: "seo",
    severity: "low",
    basis: TITLES,
    title: "Title or description repeats a keyword",
    threshold: [4, "times"],
    why: "It looks like spam to searchers and to Google. A description may have the word once more.",
    fix: ["Use the word once, in a phrase that a person would write."],
    check: eachIndexable(({ facts: { title, description } }, { limit }) => {
      const inTitle = repeatedWord(title, limit);
      const word = inTitle ?? (description && description.length <= 320 && repeatedWord(description, limit + 1));
      return word && `"${word}" in: ${inTitle ? title : description}`;
    }),
  },
  {
    id: "title-wide",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Title is too wide for a result",
    threshold: [561, "pixels"],
    why: "Results cut titles by width, so one with many capitals can be cut although it is short.",
    fix: ["Use fewer capitals, or fewer words."],
    check: eachIndexable(
      ({ facts: { title } }, { limit }) =>
        title &&
        title.length * 19 > limit &&
        columns(title) <= 60 &&
        pixels(title) > limit &&
        `about ${pixels(title)} px: ${title}`,
    ),
  },
  {
    id: "title-equals-h1",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Title and H1 are the same",
    why: "It does no harm, but the title could name the site, or use other words that people search for.",
    fix: ["Write the title for the search result, and the H1 for the reader who has arrived."],
    check: eachIndexable(({ facts }) => facts.title === facts.h1 && facts.title),
  },
  {
    id: "title-equals-description",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Description repeats the title",
    why: "The result then says the same thing twice.",
    fix: ["Write a description that adds to the title."],
    check: eachIndexable(({ facts }) => facts.title === facts.description && facts.title),
  },
  {
    id: "description-missing",
    area: "seo",
    severity: "medium",
    basis: CONVENTION,
    title: "Page has no meta description",
    why: "Search engines and link previews fall back on whatever text they find first.",
    fix: ['Add <meta name="description"> with a sentence or two that sum up the page.'],
    check: eachIndexable(
      ({ isLaterPage, facts, signals }) =>
        !facts.description && !isLaterPage && !signals.marks.descriptionInBody && "no meta description, or a blank one",
    ),
  },
  {
    id: "description-multiple",
    area: "seo",
    severity: "low",
    basis: htmlStandard("semantics.html#standard-metadata-names"),
    title: "Page has several meta descriptions",
    why: "A document may have one description, and you cannot choose which is used.",
    fix: ["Find the theme or plugin that writes the second one, and keep one."],
    check: marked("descriptionRepeated"),
  },
  {
    id: "description-outside-head",
    area: "seo",
    severity: "medium",
    basis: METADATA,
    title: "Meta description is outside the head",
    why: "Google expects metadata in the head, and may ignore a description in the body.",
    fix: ["Move the meta element into the head."],
    check: marked("descriptionInBody"),
  },
  {
    id: "description-duplicate",
    area: "seo",
    severity: "low",
    basis: SNIPPETS,
    title: "Pages share a meta description",
    why: "A description that fits many pages describes none, and Google tends to replace it.",
    fix: ["Write one for each page, or build it from the page's own data."],
    check: sameText("description"),
  },
  {
    id: "description-long",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Meta description is long",
    threshold: [160, "characters"],
    why: "Search results cut long descriptions short.",
    fix: ["Say the main thing in the first sentence, and trim the rest."],
    check: eachIndexable(
      ({ facts: { description } }, { limit }) => description && description.length > limit && measured(description),
    ),
  },
  {
    id: "description-wide",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Meta description is too wide for a result",
    threshold: [985, "pixels"],
    why: "Results cut descriptions by width, so one in capitals or in Chinese can be cut although it is short.",
    fix: ["Use fewer capitals, or fewer words."],
    check: eachIndexable(({ facts: { description } }, { limit }) => {
      if (!description || description.length > 160) return false;
      const width = Math.round(pixels(description) * DESCRIPTION_SCALE);
      return width > limit && `about ${width} px: ${description}`;
    }),
  },
  {
    id: "description-short",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Meta description is short",
    threshold: [70, "characters"],
    why: "It leaves room unused that could win the click.",
    fix: ["Add the facts that a searcher wants before clicking."],
    check: eachIndexable(
      ({ facts: { description, title }, type }, { limit }) =>
        description &&
        description !== title &&
        !isFormality(type) &&
        columns(description) < limit &&
        measured(description),
    ),
  },
];
