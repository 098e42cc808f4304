import type { CrawlStatus } from "../../model/api";
import { writeCrawller } from "./crawller";
import type { JobRequest } from "./firecrawl-job";
import type { MapRequest } from "./firecrawl-map";
import type { Lister } from "./lists";

export type ForeignRequest =
  | ({ answer: "firecrawl-job" } & JobRequest)
  | ({ answer: "firecrawl-map" } & MapRequest)
  | { answer: "firecrawl-errors" }
  /** With `leading`, the result is the `data` of an object that opens with those fields. */
  | { answer: "crawller"; status: CrawlStatus; leading?: object };

interface JobWriter {
  status(request: JobRequest): AsyncGenerator<string>;
  map(request: MapRequest): AsyncGenerator<string>;
  errors(): AsyncGenerator<string>;
}

/** A crawl's results as another product's JSON. */
export async function* writeForeign(request: ForeignRequest, list: Lister, job: JobWriter): AsyncGenerator<string> {
  if (request.answer === "firecrawl-job") yield* job.status(request);
  else if (request.answer === "firecrawl-map") yield* job.map(request);
  else if (request.answer === "firecrawl-errors") yield* job.errors();
  else {
    if (request.leading) yield `${JSON.stringify(request.leading).slice(0, -1)},"data":`;
    yield* writeCrawller(request.status, list);
    if (request.leading) yield "}";
  }
}
