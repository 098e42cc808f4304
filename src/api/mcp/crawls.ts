import * as z from "zod";
import { continuation } from "../../contract/crawls";
import { optionChanges } from "../../contract/project-bodies";
import { NO_SCORE } from "../../model/audit";
import { completenessNotice } from "../../model/completeness";
import { LIMITS } from "../../model/limits";
import { Problem } from "../../model/problem";
import { skippedSentences } from "../../model/skipped-wording";
import type { PageReport } from "../../tables/schemas";
import { crawlOf, crawlStatus, fetchPage, resumeCrawl, startCrawl } from "../crawls";
import { runProject } from "../projects";
import type { Call } from "../route";
import { sectionOf } from "./section";
import { type Answer, crawlArgument, crawlIdOf, nextOffset, projectArgument, tool, waitArgument } from "./tool";

const SHOWN_INLINKS = 5;

const url = z.string().min(1).max(LIMITS.urlLength);

async function standing(call: Call, id: string, waitSeconds: number): Promise<Answer> {
  const { state, reason, progress, summary, audit, ...crawl } = await crawlStatus(call, id, waitSeconds * 1000);
  const ours = { id, url: crawl.url, state, project: crawl.project ?? undefined };
  if (!summary) {
    const { phase, percent, crawled, queued, secondsLeft } = progress;
    if (reason) return { ...ours, cause: reason.code, site: { reason: reason.message } };
    return { ...ours, progress: { phase, percent, crawled, queued, secondsLeft } };
  }
  const { fetchedPages: pages, noindexPages, truncated, completeness, cutOff, failures, notices: remarks } = summary;
  // A gap's message may hold a URL of the site, so it goes under `site`, which is marked as untrusted.
  const notices = [
    reason?.message ?? [],
    completenessNotice(completeness) ?? [],
    skippedSentences(summary.skipped),
    remarks,
  ].flat();
  return {
    ...ours,
    summary: {
      pages,
      noindexPages,
      completeness: { state: completeness.state, causes: completeness.gaps.map(({ cause }) => cause) },
      truncated,
      cutOff,
      failures,
    },
    score: audit?.scores.overall,
    notice: audit?.scores.overall === null ? NO_SCORE : undefined,
    failedRulesBySeverity: audit?.bySeverity,
    site: notices.length > 0 ? { notices } : undefined,
  };
}

export const triggerCrawl = tool({
  name: "trigger_crawl",
  description:
    "Start a crawl of a project, or of any URL without one. With options or a URL of its own, a project's run stays out of its history. If the answer's state is not complete yet, call get_crawl.",
  acts: true,
  input: z.strictObject({
    project: projectArgument.optional(),
    url: url.optional().describe("Where to start"),
    options: optionChanges.describe("Crawl options, as create_project lists them, such as maxPages").optional(),
    waitSeconds: waitArgument,
  }),
  async run(call, { project, url, options, waitSeconds }) {
    if (!project && !url && !options?.urls) throw new Problem("invalid", 'Give a "project" or a "url" to crawl.');
    const changes = { ...options, ...(url && { url }) };
    const { id, clamped } = await (project ? runProject(call, project, changes) : startCrawl(call, changes));
    return { ...(await standing(call, id, waitSeconds)), ...(clamped.length > 0 && { clamped }) };
  },
});

export const getCrawl = tool({
  name: "get_crawl",
  description: "A crawl's state and progress or, once it is complete, its summary and score. It waits for the end.",
  input: z.strictObject({ crawl: crawlArgument, waitSeconds: waitArgument }),
  run: async (call, { crawl, waitSeconds }) => standing(call, await crawlIdOf(call, crawl), waitSeconds),
});

export const continueCrawl = tool({
  name: "continue_crawl",
  description:
    "Continue a crawl that its page limit cut off or that broke off, under the same id and without fetching its pages again. Give its credentials again. Without maxPages it resumes a paused crawl. If the answer's state is not complete yet, call get_crawl.",
  acts: true,
  input: continuation.extend({ crawl: z.string().min(1).max(100).describe("A crawl's id"), waitSeconds: waitArgument }),
  async run(call, { crawl, waitSeconds, ...given }) {
    const { clamped } = await resumeCrawl(call, crawl, given);
    return { ...(await standing(call, crawl, waitSeconds)), ...(clamped.length > 0 && { clamped }) };
  },
});

async function reportOf(
  call: Call,
  url: string,
  crawl?: string,
): Promise<Pick<PageReport, "page"> & Partial<PageReport>> {
  if (crawl === undefined) return { page: await fetchPage(call, { url }) };
  return JSON.parse(await (await crawlOf(call, await crawlIdOf(call, crawl))).object.page(url));
}

export const readPage = tool({
  name: "read_page",
  description:
    "One page as markdown, with its title, indexability, failed rules and the pages that link to it. It is read from a crawl, or without one fetched now and not audited. With a #fragment it gives only that section.",
  acts: true,
  input: z.strictObject({
    url: url.describe("A URL, or with a crawl a path"),
    crawl: crawlArgument.optional(),
    offset: z.int().min(0).default(0).describe("An earlier answer's nextOffset"),
    characters: z.int().min(100).max(50_000).default(10_000).describe("The most markdown to return"),
  }),
  async run(call, { url, crawl, offset, characters }) {
    const { page, inlinks } = await reportOf(call, url, crawl);
    const linkedFrom = inlinks?.links.slice(0, SHOWN_INLINKS).map(({ url, anchor }) => ({ url, anchor }));
    // A page that is fetched now is not audited, so an empty list would say too much.
    const failedRules = crawl === undefined ? undefined : page.rules;
    const ours = { status: page.status, failedRules, inlinks: inlinks?.total };
    if ("reason" in page) {
      const { url, redirectTo, foundOn, note: detail } = page;
      return { ...ours, notAPage: page.reason, site: { url, redirectTo, foundOn, detail, linkedFrom } };
    }
    const { title, description, h1, canonical, indexable, noindex, wordCount } = page;
    const { content, note } = sectionOf(page, url);
    // A part never ends in half a character.
    const markdown = content.slice(offset, offset + characters).replace(/[\ud800-\udbff]$/, "");
    const facts = offset === 0 && { title, description, h1, canonical, linkedFrom };
    return {
      ...ours,
      indexable,
      noindex,
      wordCount,
      note,
      characters: content.length,
      nextOffset: nextOffset(offset, markdown.length, content.length),
      site: { url: page.url, ...facts, markdown },
    };
  },
});
