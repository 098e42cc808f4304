import { unreachable } from "../engine/sources/start-url";
import { LIMITS } from "../model/limits";
import type { CrawlOptions } from "../model/options";
import { Problem } from "../model/problem";
import { FetchFailure } from "../web/fetch-failure";
import { chunksOf, readSitemap } from "../web/sitemap";
import { peek, unzipped } from "../web/unzip";
import type { EngineEnv } from "./env";
import { lookupClient } from "./lookup-client";

const HEAD_BYTES = 16 * 1024;
const READ_TIMEOUT_MS = 60_000;

async function kindOf(head: Uint8Array): Promise<string | null> {
  for (const reader = readSitemap(new Blob([head]).stream()); ; ) {
    const step = await reader.next();
    if (step.done) return step.value.kind;
  }
}

/** Streams a sitemap, unzipped. Whatever does not start as one is refused, so that this is no open proxy. */
export async function proxySitemap(env: EngineEnv, options: CrawlOptions, isAnonymous: boolean): Promise<Response> {
  const client = await lookupClient(env, options, isAnonymous);
  const { url } = options;
  const response = await client.follow(url, { timeoutMs: client.fileTimeoutMs }, 1).catch((error: unknown) => {
    throw error instanceof FetchFailure ? unreachable(url, error.cause, client.platform.hint) : error;
  });
  try {
    if (!response.ok) throw new Problem("unreachable", `${url} answered HTTP ${response.status}.`);
    response.restartTimeout(READ_TIMEOUT_MS);
    const [head, whole] = await peek(
      unzipped(chunksOf(response.stream().getReader()), LIMITS.sitemapBytes),
      HEAD_BYTES,
    );
    const kind = await kindOf(head);
    if (!kind) throw new Problem("unsupported", `${url} is not a sitemap.`);
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await whole.next().catch((error: unknown) => {
          response.close();
          throw error;
        });
        if (!done) return controller.enqueue(value);
        response.close();
        controller.close();
      },
      cancel: () => response.close(),
    });
    const type = kind === "text" ? "text/plain; charset=utf-8" : "application/xml";
    return new Response(body, { headers: { "content-type": type } });
  } catch (error) {
    response.close();
    throw error;
  }
}
