import { scoresWithin } from "../../audit/segment-scores";
import { Problem } from "../../model/problem";
import type { Segment, SegmentResult } from "../../model/schemas/tables";
import type { Job } from "../../model/stored";
import { tableNamed } from "../../tables/catalogue";
import type { FinishedCrawl } from "../../tables/crawl";
import { planQuery, withinSegment } from "../../tables/query/plan";
import type { Scratch } from "../../tables/query/runs";
import { selectRows } from "../../tables/query/select";
import { segmentMembers } from "../../tables/segments";

/** Each count is the total of a query, so that its list has as many rows. */
async function* measure(crawl: FinishedCrawl, segment: Segment, scratch: Scratch): Job<SegmentResult> {
  const members = yield* segmentMembers(crawl, segment.where, scratch);
  async function* count(table: string, where?: string): Job<number> {
    const plan = planQuery(crawl, tableNamed(crawl, table), { where });
    return (yield* selectRows(withinSegment(plan, members), scratch)).total;
  }
  const counts = {
    pages: yield* count("pages"),
    indexable: yield* count("pages", "indexable"),
    "other-urls": yield* count("other-urls"),
    cases: yield* count("cases"),
  };
  return { ...segment, counts, scores: crawl.report && scoresWithin(crawl, (id) => members[id] === 1) };
}

/** A segment's filter may name a column that this crawl lacks. That segment then says so, and the others are measured. */
export async function* measureSegments(
  crawl: FinishedCrawl,
  segments: Segment[],
  scratch: Scratch,
): Job<SegmentResult[]> {
  const results: SegmentResult[] = [];
  for (const segment of segments) {
    try {
      const job = measure(crawl, segment, scratch);
      let step = await job.next();
      for (; !step.done; step = await job.next()) yield results.length / segments.length;
      results.push(step.value);
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "invalid") throw error;
      const counts = { pages: 0, indexable: 0, "other-urls": 0, cases: 0 };
      results.push({ ...segment, counts, scores: null, problem: error.message });
    }
  }
  return results;
}
