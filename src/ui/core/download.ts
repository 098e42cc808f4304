import type { Download } from "../../client/client";
import type { BodyOf, ExportQuery } from "../../client/types";
import { api } from "./api";

addEventListener("pagehide", () => api.giveUpDownloads());

export function saveFile(content: BlobPart, name: string): void {
  // A blob has our origin, so it must not have a type that a browser would open.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function whole({ fileName, parts, body }: Download): Promise<{ name: string; content: Blob; parts: number }> {
  const pieces: Blob[] = [];
  try {
    // A browser can keep a blob on disk, so a large export need not fit in memory.
    for await (const piece of body) pieces.push(new Blob([piece as Uint8Array<ArrayBuffer>]));
  } catch (error) {
    throw new Error(`The download broke off, so nothing was saved. ${(error as Error).message}`);
  }
  return { name: fileName, content: new Blob(pieces), parts };
}

/**
 * Saves an export, which a plain link could not do since it cannot send the token. A split sitemap's index and parts
 * are saved only once all of them have arrived.
 */
export async function download(id: string, query: ExportQuery): Promise<void> {
  const first = await whole(await api.download(id, query));
  const files = [first];
  for (let part = 1; part <= first.parts; part++) files.push(await whole(await api.download(id, { ...query, part })));
  for (const { content, name } of files) saveFile(content, name);
}

export async function downloadReport(id: string, body: BodyOf<"POST /api/crawls/:id/report">): Promise<void> {
  const { content, name } = await whole(await api.report(id, body));
  saveFile(content, name);
}
