import { NEXT_PIECE_HEADER } from "../../model/pieces";
import { ApiError, type Query, request, withQuery } from "./api";

export function saveFile(content: BlobPart, name: string): void {
  // A blob has our origin, so it must not have a type that a browser would open.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fetches an export a piece at a time. It is whole once a piece names no next one. */
async function fetchWhole(path: string, query: Query): Promise<{ name: string; content: Blob; parts: number }> {
  const first = await request(withQuery(path, { ...query, pieces: true }));
  const pieces: Blob[] = [];
  try {
    for (let response: Response | null = first; response; ) {
      pieces.push(await response.blob());
      const next: string | null = response.headers.get(NEXT_PIECE_HEADER);
      response = next ? await request(`${path}/${encodeURIComponent(next)}`) : null;
    }
  } catch (error) {
    const cause = error instanceof ApiError ? error.message : "Try again.";
    throw new Error(`The download broke off, so nothing was saved. ${cause}`);
  }
  return {
    name: /filename="([^"]+)"/.exec(first.headers.get("content-disposition") ?? "")?.[1] ?? "export",
    content: new Blob(pieces),
    parts: Number(first.headers.get("sitewalk-parts")),
  };
}

/**
 * Saves an export, which a plain link could not do since it cannot send the token. A split sitemap's index and parts
 * are saved only once all of them have arrived.
 */
export async function download(path: string, query: Query): Promise<void> {
  const first = await fetchWhole(path, query);
  const files = [first];
  for (let part = 1; part <= first.parts; part++) files.push(await fetchWhole(path, { ...query, part }));
  for (const { content, name } of files) saveFile(content, name);
}
