import { writeExport } from "../../src/export/write";
import { AREAS } from "../../src/model/audit";

export const ORIGIN = "https://shop.test";

export function page(path, rest = {}, origin = ORIGIN) {
  const url = origin + path;
  return {
    url,
    status: 200,
    state: "page",
    depth: path === "/" ? 0 : 1,
    source: "CRAWLED",
    title: `Title of ${path}`,
    titleLength: 9 + path.length,
    description: null,
    h1: `Heading of ${path}`,
    language: "en",
    canonical: url,
    isCanonical: true,
    alternates: [],
    noindex: false,
    nofollow: false,
    indexable: !rest.noindex,
    wordCount: 100,
    textRatio: 0.5,
    textHash: `text of ${path}`,
    h1Count: 1,
    h2Count: 0,
    h3Count: 0,
    imageCount: 2,
    internalLinkCount: 3,
    externalLinkCount: 1,
    inlinks: 1,
    redirectChain: [],
    responseMs: 5,
    bytes: 1000,
    lastModified: null,
    lastmod: null,
    sitemapPriority: null,
    isDuplicate: false,
    duplicateOf: null,
    isLegal: false,
    pageRank: 0.5,
    priority: path === "/" ? 1 : 0.8,
    changefreq: "weekly",
    qualityScore: 50,
    orphan: null,
    rules: [],
    cut: [],
    content: `Words **about** ${path}`,
    ...rest,
  };
}

export const other = (path, reason, status = null, rest = {}, origin = ORIGIN) => ({
  url: origin + path,
  status,
  reason,
  kind: "page",
  foundBy: "link",
  foundOn: `${origin}/`,
  ...rest,
});

export const finding = (rule, rest = {}) => ({
  rule,
  area: "seo",
  severity: "high",
  basis: "convention",
  source: null,
  title: `The ${rule} fault`,
  why: "It costs visitors.",
  fix: ["Mend it."],
  count: 1,
  impact: 5,
  evidence: [],
  ...rest,
});

export const audit = (rest = {}) => ({
  scores: { overall: 80, areas: Object.fromEntries(AREAS.map((area) => [area, area === "sea" ? null : 80])) },
  findings: [],
  fixes: [],
  notMeasured: [],
  passed: [],
  muted: [],
  pageTypes: {},
  templates: [],
  pagespeed: null,
  ...rest,
});

/** A source over `pages`, a list or `{ length, at }`. Like a stored crawl, it gives only the details asked for. */
export function source(pages, { others = [], summary = {}, batch = 2, ...rest } = {}) {
  const reads = [];
  return {
    reads,
    summary: {
      id: "c1",
      startUrl: `${ORIGIN}/`,
      requestedUrl: `${ORIGIN}/`,
      mode: "links",
      startedAt: "2026-03-04T05:06:08.000Z",
      finishedAt: "2026-03-04T05:07:08.000Z",
      durationMs: 60_000,
      totalPages: pages.length,
      fetchedPages: pages.length,
      knownUrls: pages.length + others.length,
      noindexPages: 0,
      duplicatePages: 0,
      orphanPages: 0,
      unchangedPages: 0,
      requests: pages.length,
      bytesDownloaded: 1000,
      completeness: { state: "whole", gaps: [] },
      truncated: false,
      complete: true,
      whollyNoindex: false,
      usedSitemap: false,
      cutOff: [],
      failures: {},
      statuses: { 200: pages.length },
      depths: [1, pages.length - 1],
      traps: [],
      notices: [],
      ...summary,
    },
    audit: audit(),
    fields: [],
    discover: "pages",
    async *pages(details = [], order = "crawl") {
      reads.push(details);
      const ids = Array.from({ length: pages.length }, (_, id) => id);
      if (order === "priority") {
        const priorities = ids.map((id) => pages.at(id).priority);
        ids.sort((a, b) => priorities[b] - priorities[a]);
      }
      for (let at = 0; at < ids.length; at += batch) {
        yield ids.slice(at, at + batch).map((id) => ({
          ...pages.at(id),
          ...(details.includes("content") ? {} : { content: undefined }),
          ...(details.includes("data") ? {} : { fields: undefined, metadata: undefined }),
        }));
      }
    },
    async *otherUrls() {
      for (let at = 0; at < others.length; at += batch) yield others.slice(at, at + batch);
    },
    ...rest,
  };
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export async function exportBytes(format, from, options) {
  const chunks = await collect(writeExport(format, from, options));
  return Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
}

export const exportText = async (format, from, options) => (await exportBytes(format, from, options)).toString();
