import type { RuleExamples } from "./example";
import { link, NOINDEX } from "./example";

export const examples: Record<string, RuleExamples> = {
  "robots-missing": {
    fails: { site: { "/robots.txt": { status: 404 } } },
    passes: { site: { "/robots.txt": { to: "/empty.txt" }, "/empty.txt": { raw: "" } } },
  },
  "robots-unreachable": {
    fails: { site: { "/robots.txt": { status: 500 } }, options: { ignoreRobots: true } },
    passes: { site: { "/robots.txt": { status: 403 } } },
  },
  "robots-too-large": {
    fails: () => ({ robots: `# ${"x".repeat(97)}\n`.repeat(5200) }),
    passes: () => ({ site: { "/robots.txt": { raw: "User-agent: *\n#".padEnd(512_000, "x") } } }),
  },
  "robots-syntax": {
    fails: { robots: "Noindex: /drafts" },
    passes: { robots: "# A note\nDisallow:\nallow : /a # why\nHost: site.test" },
  },
  "robots-blocks-all": {
    fails: { robots: "User-agent: Googlebot\nDisallow: /" },
    passes: { robots: "User-agent: BadBot\nDisallow: /" },
  },
  "robots-no-sitemap": {
    fails: { site: { "/robots.txt": { raw: "User-agent: *\nAllow: /" } } },
    passes: { site: { "/robots.txt": { raw: "\uFEFFSITEMAP : ~/sitemap.xml\rUser-agent: *\rAllow: /" } } },
  },
  "robots-crawl-delay": {
    fails: { robots: "User-agent: bingbot\nCrawl-delay: 10" },
    passes: { robots: "# Crawl-delay: 10" },
  },
  "robots-blocked-page": {
    fails: { body: link("/private"), robots: "Disallow: /private" },
    passes: { robots: "Disallow: /private" },
  },
  "robots-blocked-resource": {
    fails: { head: '<link rel="stylesheet" href="/assets/site.css">', robots: "Disallow: /assets/" },
    passes: {
      head: '<link rel="stylesheet" href="/assets/site.css">',
      robots: "Disallow: /assets/\nAllow: /assets/*.css",
    },
  },
  "robots-hides-noindex": {
    fails: {
      body: link("/x"),
      site: { "/x": { head: NOINDEX } },
      robots: "Disallow: /x",
      options: { ignoreRobots: true },
    },
    passes: { body: link("/x"), site: { "/x": { head: NOINDEX } } },
  },
};
