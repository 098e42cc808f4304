import { CONVENTION, standard, wcag } from "../basis";
import { isLanguage, languageOf } from "../language-codes";
import type { Rule } from "../rule";
import { eachIndexable, marked } from "../visit";

const cells = (name: string): string => `<tr>${`<${name}>Size</${name}>`.repeat(3)}</tr>`;

export const accessibility: Rule[] = [
  {
    id: "lang-missing",
    area: "accessibility",
    severity: "medium",
    basis: wcag("language-of-page"),
    title: "Page does not declare its language",
    why: "Screen readers may pronounce it as another language.",
    fix: ['Add lang to the html element, as in <html lang="en">.'],
    check: eachIndexable(({ facts }) => !facts.lang && "<html> has no lang"),
    fails: { lang: null },
    passes: { lang: null, edit: ["<html>", "<HTML LANG=en>"] },
  },
  {
    id: "lang-invalid",
    area: "accessibility",
    severity: "medium",
    basis: wcag("language-of-page"),
    title: "Page's language is not a valid tag",
    why: "Software cannot tell which language is meant.",
    fix: ["Use a BCP 47 tag, such as en or pt-BR, with a hyphen."],
    check: eachIndexable(
      ({ facts: { lang } }) =>
        lang &&
        !(
          /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i.test(lang) &&
          (languageOf(lang).length === 3 || isLanguage(languageOf(lang)) || /^i[wn]/.test(lang))
        ) &&
        `lang="${lang}"`,
    ),
    fails: { lang: "en_GB" },
    passes: { lang: "es-419" },
  },
  {
    id: "viewport-missing",
    area: "accessibility",
    severity: "medium",
    basis: CONVENTION,
    title: "Page has no viewport",
    why: "Phones show it shrunken, and Google indexes the mobile version.",
    fix: ['Add <meta name="viewport" content="width=device-width, initial-scale=1">.'],
    check: marked("noViewport"),
    fails: { viewport: null },
    passes: { viewport: null, head: '<meta content="width=device-width" name="Viewport">' },
  },
  {
    id: "viewport-fixed",
    area: "accessibility",
    severity: "low",
    basis: CONVENTION,
    title: "Viewport has a fixed width",
    why: "The page does not adapt to the screen.",
    fix: ["Use width=device-width."],
    check: marked("fixedViewport"),
    fails: { viewport: "width=1024" },
    passes: { viewport: "initial-scale=1" },
  },
  {
    id: "viewport-no-zoom",
    area: "accessibility",
    severity: "medium",
    basis: wcag("resize-text"),
    title: "Viewport prevents zooming",
    why: "People with low vision cannot enlarge the text.",
    fix: ["Remove user-scalable=no and maximum-scale."],
    check: marked("noZoom"),
    fails: { viewport: "width=device-width, maximum-scale=1" },
    passes: { viewport: "width=device-width, maximum-scale=5" },
  },
  {
    id: "a11y-unlabelled-field",
    area: "accessibility",
    severity: "medium",
    basis: wcag("name-role-value"),
    title: "Form field has no label",
    why: "A screen reader cannot say what to enter.",
    fix: ["Add a <label for>, or an aria-label."],
    check: marked("unlabelledField"),
    fails: { body: '<input name="email" id="email">' },
    passes: {
      body: '<input id="email"><label for="email">Mail</label><label>Name <input></label><input type="hidden"><p hidden><input></p>',
    },
  },
  {
    id: "a11y-unnamed-control",
    area: "accessibility",
    severity: "medium",
    basis: wcag("name-role-value"),
    title: "Button or frame has no name",
    why: "A screen reader cannot say what it is for.",
    fix: ["Give a button text or an aria-label, and an iframe a title."],
    check: marked("unnamedControl"),
    fails: { body: '<button><svg aria-hidden="true"></svg></button>' },
    passes: { body: '<button aria-label="Close"></button><button><svg><title>Cart</title></svg></button>' },
  },
  {
    id: "a11y-no-main",
    area: "accessibility",
    severity: "info",
    basis: CONVENTION,
    title: "Page has no main landmark",
    why: "Screen reader users jump to it to skip the navigation.",
    fix: ["Wrap the content in <main>."],
    check: marked("noMain"),
    fails: { edit: ["<main>", "<div>"] },
    passes: { edit: ["<main>", '<div role="main">'] },
  },
  {
    id: "a11y-table-headers",
    area: "accessibility",
    severity: "low",
    basis: wcag("info-and-relationships"),
    title: "Data table has no header cells",
    why: "A screen reader cannot say which column a value is in.",
    fix: ['Mark headers up as <th>, or add role="presentation" to a layout table.'],
    check: marked("tableHeaders"),
    fails: { body: `<table>${cells("td").repeat(3)}</table>` },
    passes: { body: `<table>${cells("th")}${cells("td").repeat(3)}</table>` },
  },
  {
    id: "a11y-aria-invalid",
    area: "accessibility",
    severity: "low",
    basis: standard("https://www.w3.org/TR/wai-aria-1.2/"),
    title: "ARIA role or attribute does not exist",
    why: "Assistive technology ignores it.",
    fix: ["Correct its spelling, or remove it."],
    check: marked("badAria"),
    fails: { body: '<p aria-labeledby="x">Note</p>' },
    passes: { body: '<p role="doc-tip note" aria-live="polite">Note</p>' },
  },
];
