import type { RuleExamples } from "./example";

const cells = (name: string): string => `<tr>${`<${name}>Size</${name}>`.repeat(3)}</tr>`;

const FRENCH = "Les bottes sont dans le magasin, et elles vous attendent pour une longue marche. ".repeat(10);

export const examples: Record<string, RuleExamples> = {
  "lang-missing": {
    fails: { lang: null },
    passes: { lang: null, edit: ["<html>", "<HTML LANG=en>"] },
  },
  "lang-invalid": {
    fails: { lang: "en_GB" },
    passes: { lang: "es-419" },
  },
  "lang-mismatch": {
    fails: { text: FRENCH },
    passes: { text: FRENCH, edit: ["<main>", '<main lang="fr">'] },
  },
  "viewport-missing": {
    fails: { viewport: null },
    passes: { viewport: null, head: '<meta content="width=device-width" name="Viewport">' },
  },
  "viewport-fixed": {
    fails: { viewport: "width=1024" },
    passes: { viewport: "initial-scale=1" },
  },
  "viewport-no-zoom": {
    fails: { viewport: "width=device-width, maximum-scale=1" },
    passes: { viewport: "width=device-width, maximum-scale=5" },
  },
  "a11y-unlabelled-field": {
    fails: { body: '<input name="email" id="email">' },
    passes: {
      body: '<input id="email"><label for="email">Mail</label><label>Name <input></label><input type="hidden"><p hidden><input></p>',
    },
  },
  "a11y-unnamed-control": {
    fails: { body: '<button><svg aria-hidden="true"></svg></button>' },
    passes: { body: '<button aria-label="Close"></button><button><svg><title>Cart</title></svg></button>' },
  },
  "a11y-no-main": {
    fails: { edit: ["<main>", "<div>"] },
    passes: { edit: ["<main>", '<div role="main">'] },
  },
  "a11y-table-headers": {
    fails: { body: `<table>${cells("td").repeat(3)}</table>` },
    passes: { body: `<table>${cells("th")}${cells("td").repeat(3)}</table>` },
  },
  "a11y-aria-invalid": {
    fails: { body: '<p aria-labeledby="x">Note</p>' },
    passes: { body: '<p role="doc-tip note" aria-live="polite">Note</p>' },
  },
};
