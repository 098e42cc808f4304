import type { RuleExamples } from "./example";
import { type Example, link, manyPages, NOINDEX } from "./example";

const entry = (loc: string): string => `<url><loc>${loc}</loc></url>`;
const listing = (page: Example): Example => ({ site: { "/x": { linked: true, listed: true, ...page } } });

export const examples: Record<string, RuleExamples> = {
  "sitemap-missing": {
    fails: { site: { "/robots.txt": { raw: "User-agent: *\nAllow: /" }, "/sitemap.xml": { status: 404 } } },
    passes: { site: { "/robots.txt": { raw: "User-agent: *\nAllow: /" } } },
  },
  "sitemap-invalid": {
    fails: { sitemap: entry("/x"), site: { "/x": { linked: true } } },
    passes: { sitemap: entry("\n  <![CDATA[~/x]]>\n"), site: { "/x": { linked: true } } },
  },
  "sitemap-too-many": {
    fails: { options: { thresholds: { "sitemap-too-many": 2 } } },
    passes: { options: { thresholds: { "sitemap-too-many": 3 } } },
  },
  "sitemap-too-large": {
    fails: () => ({ sitemap: " ".repeat(110_000), options: { thresholds: { "sitemap-too-large": 0.1 } } }),
    passes: () => ({ sitemap: " ".repeat(104_000), options: { thresholds: { "sitemap-too-large": 0.1 } } }),
  },
  "sitemap-foreign-url": {
    fails: { sitemap: entry("https://staging.other.test/a") },
    passes: {
      sitemap:
        '<url><loc>https://SITE.test:443/x</loc><image:image xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"><image:loc>https://cdn.other.test/a.png</image:loc></image:image></url>',
      site: { "/x": { linked: true } },
    },
  },
  "sitemap-error-url": {
    fails: { sitemap: entry("~/gone") },
    passes: { sitemap: `<!-- ${entry("~/gone")} -->`, body: link("/gone") },
  },
  "sitemap-redirect-url": {
    fails: { site: { "/x": { to: "/b", listed: true } } },
    passes: { site: { "/x": { to: "/b" } } },
  },
  "sitemap-noindex-url": {
    fails: listing({ head: NOINDEX }),
    passes: listing({ head: NOINDEX, listed: false }),
  },
  "sitemap-noncanonical-url": {
    fails: listing({ canonical: "~/b" }),
    passes: listing({ canonical: "~/b", listed: false }),
  },
  "sitemap-blocked-url": {
    fails: { sitemap: entry("~/x"), robots: "Disallow: /x" },
    passes: { robots: "Disallow: /x" },
  },
  "sitemap-duplicate-url": {
    fails: { sitemap: entry("~/a") },
    passes: { sitemap: entry("~/A") + entry("~/a/"), site: { "/A": {}, "/a/": {} } },
  },
  "sitemap-omits-page": {
    fails: { listed: false },
    passes: { site: { "/news/page/2": { linked: true } } },
  },
  "sitemap-lastmod-invalid": {
    fails: { lastmod: "last week" },
    passes: { lastmod: "2024-03-14T09:30:00+01:00" },
  },
  "sitemap-lastmod-uniform": {
    fails: () => ({ site: manyPages(10, (n) => [`/p${n}`, { lastmod: "2024-03-14" }]) }),
    passes: () => ({ site: manyPages(10, (n) => [`/p${n}`, { lastmod: `2024-03-1${n}` }]) }),
  },
  "sitemap-lastmod-drift": {
    fails: { lastmod: "2023-01-05", head: '<meta property="article:modified_time" content="2024-03-14">' },
    passes: { lastmod: "2024-03-15", head: '<meta property="article:modified_time" content="2024-03-14">' },
  },
};
