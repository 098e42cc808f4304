import { CONVENTION, standard, wcag } from "../basis";
import { isLanguage, languageOf } from "../language-codes";
import type { Rule } from "../rule";
import { eachContentPage, marked } from "../visit";

export const accessibility: Rule[] = [
  {
    id: "lang-missing",
    area: "accessibility",
    severity: "low",
    basis: wcag("language-of-page"),
    title: "Page does not declare its language",
    why: "Screen readers may pronounce it as another language.",
    fix: ['Add lang to the html element, as in <html lang="en">.'],
    check: eachContentPage(({ facts }) => !facts.lang && "<html> has no lang"),
  },
  {
    id: "lang-invalid",
    area: "accessibility",
    severity: "medium",
    basis: wcag("language-of-page"),
    title: "Page's language is not a valid tag",
    why: "Software cannot tell which language is meant.",
    fix: ["Use a BCP 47 tag, such as en or pt-BR, with a hyphen."],
    check: eachContentPage(
      ({ facts: { lang } }) =>
        lang &&
        !(
          /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i.test(lang) &&
          (languageOf(lang).length === 3 || isLanguage(languageOf(lang)) || /^i[wn]/.test(lang))
        ) &&
        `lang="${lang}"`,
    ),
  },
  {
    id: "lang-mismatch",
    area: "accessibility",
    severity: "medium",
    basis: wcag("language-of-page"),
    title: "Text is in another language than the page declares",
    why: "Screen readers pronounce it wrongly. Only English, German, French, Spanish, Italian, Portuguese and Dutch are told apart.",
    fix: ["Set lang to the language of the text, on the html element or on the element around the text."],
    check: marked("otherLanguage"),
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
  },
  {
    id: "a11y-unlabelled-field",
    area: "accessibility",
    severity: "low",
    basis: wcag("name-role-value"),
    title: "Form field has no label",
    why: "A screen reader cannot say what to enter.",
    fix: ["Add a <label for>, or an aria-label."],
    check: marked("unlabelledField"),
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
  },
];
