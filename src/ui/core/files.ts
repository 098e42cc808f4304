import type { InputFile } from "../../outside/files";

const CHUNK_BYTES = 2 ** 20;

/** The browser can draw between two chunks, so a log of gigabytes does not freeze the page. */
async function* chunksOf(file: File): AsyncIterable<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_BYTES)
    yield new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
}

export const inputFile = (file: File): InputFile => ({ name: file.name, bytes: chunksOf(file) });
