import type { RuleExamples } from "./example";

const MB = 2 ** 20;
const NO_ICON: [RegExp, string] = [/<link rel="icon"[^>]*>/, ""];

export const examples: Record<string, RuleExamples> = {
  "html-over-limit": {
    fails: () => ({ body: `<!--${" ".repeat(2 * MB)}-->` }),
    passes: () => ({ body: `<!--${" ".repeat(2 * MB - 3000)}-->` }),
  },
  "resource-over-limit": {
    fails: () => ({
      body: '<script src="/app.js"></script>',
      site: { "/app.js": { raw: " ".repeat(2 * MB + 1) } },
      options: { resources: true },
    }),
    passes: () => ({
      body: '<script src="/app.js"></script>',
      site: { "/app.js": { raw: " ".repeat(2 * MB) } },
      options: { resources: true },
    }),
  },
  "head-ended-early": {
    fails: { edit: ['<meta name="description"', '<div></div><meta name="description"'] },
    passes: { head: '<noscript><img src="/pixel.gif"></noscript><meta name="robots" content="index">' },
  },
  "html-structure": {
    fails: { body: "<body><p>Widget</p></body>" },
    passes: { edit: [/<\/head>\s*<body>/, ""] },
  },
  "doctype-missing": {
    fails: { edit: ["<!doctype html>", ""] },
    passes: { edit: ["<!doctype html>", "\n<!-- built -->\n<!DOCTYPE HTML>"] },
  },
  "charset-missing": {
    fails: { edit: ['<meta charset="utf-8">', ""], headers: { "content-type": "text/html" } },
    passes: { edit: ['<meta charset="utf-8">', ""] },
  },
  "base-invalid": {
    fails: { head: '<base href="/"><base href="/en/">' },
    passes: { head: '<base target="_self">' },
  },
  "id-duplicate": {
    fails: { body: '<p id="note">One</p><p id="note">Two</p>' },
    passes: { body: '<p id="note"><a name="note">One</a></p>' },
  },
  "favicon-missing": {
    fails: { all: { edit: NO_ICON } },
    passes: { all: { edit: NO_ICON }, site: { "/favicon.ico": { raw: "icon" } } },
  },
};
