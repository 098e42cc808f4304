// The crawller.dev protocol. A finished crawl's status holds all its pages.
import { exportsOf } from "./formats.mjs";
import { start, whole } from "./request.mjs";

export async function timeCrawller(time, server, { id, scan }) {
  await time("Status", whole(server, `/api/status.php?job_id=${id}`));
  for (const { feature, format, crawl } of exportsOf({ id, scan }))
    await time(feature, start(server, `/api/export.php?file=${crawl}.json&format=${format}`));
}
