import type { Command } from "commander";
import type { Client } from "../../client/client";
import type { SegmentResult } from "../../model/schemas/tables";
import { grouped } from "../../model/wording";
import { getProject } from "../projects";
import { withSession } from "../session";
import { isLive, note, print, printJson, tick } from "../terminal";
import { table } from "../wording";

type Listed = Pick<SegmentResult, "name" | "where"> & Partial<SegmentResult>;

/** A project's segments, with their counts and scores in its last complete run if it has one. */
async function segmentsOf(client: Client, typed: string): Promise<Listed[]> {
  const { id, lastComplete } = await getProject(client, typed);
  if (!lastComplete) return (await client.call("GET /api/projects/:id/segments", { id })).segments;
  const onProgress = (progress: number): void => tick(`Counting ${Math.floor(progress * 100)}%`);
  const options = { waitMs: isLive ? 500 : 5000, onProgress };
  return (await client.awaitJob("GET /api/crawls/:id/segments", { id: lastComplete.id }, options)).segments;
}

async function printSegments(segments: Listed[]): Promise<void> {
  if (segments.length === 0) return note("The project has no segments.");
  const rows = segments.map(({ name, where, counts, scores, problem }) => [
    name,
    ...[counts?.pages, counts?.indexable, counts?.["other-urls"], counts?.cases, scores?.overall].map((number) =>
      typeof number === "number" && !problem ? grouped(number) : "-",
    ),
    where,
  ]);
  await print(...table([["Segment", "Pages", "Indexable", "Other URLs", "Cases", "Score", "Filter"], ...rows]));
  for (const { name, problem } of segments) if (problem) note(`${name}: ${problem}`);
}

export function segment(program: Command): void {
  const group = program.command("segment").description("Name parts of a project's site, each with its own score");
  group
    .command("list")
    .description("List a project's segments, with their counts and scores in its last run")
    .argument("<project>", "The project's name or id")
    .option("--json", "Print JSON")
    .action(async (project: string, { json }, command) => {
      const segments = await withSession(command, {}, ({ client }) => segmentsOf(client, project));
      await (json ? printJson({ segments }) : printSegments(segments));
    });
  group
    .command("save")
    .description("Save a filter on pages as a segment, or replace the one of that name")
    .argument("<project>", "The project's name or id")
    .argument("<name>", "The segment's name")
    .argument("<filter...>", "Conditions, such as url^=/blog/")
    .action((id: string, name: string, filter: string[], _, command) =>
      withSession(command, {}, async ({ client }) => {
        await client.call("PUT /api/projects/:id/segments/:name", { id, name, body: { where: filter.join(" ") } });
        await printSegments(await segmentsOf(client, id));
      }),
    );
  group
    .command("delete")
    .description("Delete a segment")
    .argument("<project>", "The project's name or id")
    .argument("<name>", "The segment's name")
    .action(async (id: string, name: string, _, command) => {
      await withSession(command, {}, ({ client }) =>
        client.call("DELETE /api/projects/:id/segments/:name", { id, name }),
      );
      note(`Deleted the segment ${name}.`);
    });
}
