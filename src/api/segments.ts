import { Problem } from "../model/problem";
import type { Segment, SegmentList } from "../model/schemas/tables";
import type { CrawlRow } from "../store/crawls";
import { deleteSegment, listSegments, saveSegment } from "../store/segments";
import { parseFilter } from "../tables/query/filter-syntax";
import { crawlOf } from "./crawls";
import { projectOf, showProject } from "./projects";
import type { Call } from "./route";

const MOST_SEGMENTS = 50;
const LONGEST_NAME = 60;

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.trim().normalize().toLowerCase();

function segmentNamed(segments: Segment[], name: string): Segment {
  const segment = segments.find((it) => sameName(it.name, name));
  if (segment) return segment;
  const others = segments.length ? `Its segments are ${segments.map((it) => it.name).join(", ")}.` : "It has none yet.";
  throw new Problem("not-found", `The project has no segment "${name.slice(0, LONGEST_NAME)}". ${others}`);
}

export const segmentsOfCrawl = async ({ env }: Call, { project }: CrawlRow): Promise<Segment[]> =>
  project ? listSegments(env.DB, project) : [];

/** The filter of the segment that a query on this crawl names, if it names one. */
export async function segmentFilter(call: Call, row: CrawlRow, name?: string): Promise<string | undefined> {
  if (!name) return undefined;
  if (!row.project) throw new Problem("not-found", `Crawl ${row.id} belongs to no project, so it has no segments.`);
  return segmentNamed(await segmentsOfCrawl(call, row), name).where;
}

export const showSegments = async (call: Call, project: string): Promise<SegmentList> => ({
  segments: await listSegments(call.env.DB, (await projectOf(call, project)).id),
});

export async function putSegment(call: Call, project: string, typed: string, where: string): Promise<SegmentList> {
  const name = typed.trim().normalize();
  if (name === "" || name.length > LONGEST_NAME || /\p{Cc}/u.test(name))
    throw new Problem("invalid", `A segment's name is one line of 1 to ${LONGEST_NAME} characters.`);
  if (parseFilter(where).length === 0) throw new Problem("invalid", "A segment needs a filter, such as url^=/blog/.");
  const { id, lastComplete } = await showProject(call, project);
  // Which columns there are depends on the crawl, so the filter is checked against the latest run.
  if (lastComplete) await (await crawlOf(call, lastComplete.id)).object.checkTableQuery({ table: "pages", where });
  const segments = await listSegments(call.env.DB, id);
  const replaced = segments.find((it) => sameName(it.name, name));
  if (!replaced && segments.length >= MOST_SEGMENTS)
    throw new Problem("conflict", `A project has at most ${MOST_SEGMENTS} segments; delete one first.`);
  await saveSegment(call.env.DB, id, { name: replaced?.name ?? name, where: where.trim() });
  return showSegments(call, id);
}

export async function removeSegment(call: Call, project: string, name: string): Promise<SegmentList> {
  const { id } = await projectOf(call, project);
  await deleteSegment(call.env.DB, id, segmentNamed(await listSegments(call.env.DB, id), name).name);
  return showSegments(call, id);
}
