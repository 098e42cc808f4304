import type { RuleExamples } from "./example";
import { afterHead, linkTo, NOINDEX, withPage } from "./example";

const canonicalTo = (href: string, more = ""): string => `<link rel="canonical" href="${href}"${more}>`;

export const examples: Record<string, RuleExamples> = {
  "canonical-missing": {
    fails: { canonical: null },
    passes: { canonical: null, headers: { link: '<~/a>; rel="canonical"' } },
  },
  "canonical-elsewhere": {
    fails: { body: '<a href="/a?ref=menu">Boots</a>', site: { "/a?ref=menu": { canonical: "~/a" } } },
    passes: linkTo({ canonical: "HTTPS://Site.test:443/%78" }),
  },
  "canonical-multiple": {
    fails: { head: canonicalTo("~/a") },
    passes: { headers: { link: '<~/a>; rel="canonical"' } },
  },
  "canonical-conflict": {
    fails: { headers: { link: '<~/b>; rel="canonical"' } },
    passes: { head: canonicalTo("/a") },
  },
  "canonical-outside-head": {
    fails: { canonical: null, body: canonicalTo("~/a") },
    passes: { canonical: null, edit: afterHead(canonicalTo("~/a")) },
  },
  "canonical-relative": {
    fails: { canonical: "/a" },
    passes: { canonical: " HTTPS://site.test/a" },
  },
  "canonical-invalid": {
    fails: { canonical: "file:///var/www/a.html" },
    passes: { canonical: "/a" },
  },
  "canonical-fragment": {
    fails: { canonical: "~/a#top" },
    passes: withPage("/c%23"),
  },
  "canonical-attributes": {
    fails: { canonical: null, head: canonicalTo("~/a", ' hreflang="en"') },
    passes: { canonical: null, head: canonicalTo("~/a", ' data-source="cms"') },
  },
  "canonical-to-error": {
    fails: linkTo({ canonical: "~/gone" }),
    passes: linkTo({ canonical: "~/b" }),
  },
  "canonical-to-redirect": {
    fails: { canonical: "~/a/", site: { "/a/": { to: "/a" } } },
    passes: { canonical: "~/a", site: { "/a/": { to: "/a", linked: true } } },
  },
  "canonical-to-noindex": {
    fails: linkTo({ canonical: "~/y" }, { "/y": { head: NOINDEX } }),
    passes: linkTo({ head: NOINDEX }),
  },
  "canonical-to-blocked": {
    fails: { ...linkTo({ canonical: "~/y" }), robots: "Disallow: /y" },
    passes: { robots: "Disallow: /y" },
  },
  "canonical-chain": {
    fails: linkTo({ canonical: "~/y" }, { "/y": { canonical: "~/b" } }),
    passes: linkTo({ canonical: "~/b" }),
  },
  "canonical-loop": {
    fails: linkTo({ canonical: "~/y" }, { "/y": { canonical: "~/x" } }),
    passes: linkTo({ canonical: "~/b" }),
  },
  "canonical-to-http": {
    fails: linkTo({ canonical: "http://site.test/x", listed: true }, { "http://site.test/x": { to: "~/x" } }),
    passes: { ...linkTo({ canonical: "http://site.test/b" }), origin: "http://site.test" },
  },
  "canonical-external": {
    fails: linkTo({ canonical: "https://other.test/x" }),
    passes: linkTo({ canonical: "https://www.site.test/x" }, { "https://www.site.test/x": {} }),
  },
  "canonical-to-home": {
    fails: linkTo({ canonical: "~/" }),
    passes: { body: '<a href="/?view=print">Print view</a>', site: { "/?view=print": { canonical: "~/" } } },
  },
  "canonical-form-drift": {
    fails: linkTo({ canonical: "https://www.site.test/x" }, { "https://www.site.test/x": {} }),
    passes: { ...linkTo({ canonical: "https://WWW.site.test/x" }), origin: "https://www.site.test" },
  },
  "canonical-to-different": {
    fails: linkTo({ canonical: "~/b" }),
    passes: linkTo({ canonical: "~/b", h1: "Boots" }, { "/b": { h1: "Boots" } }),
  },
};
