// The parts of the runtime's Node modules that the Worker uses. Node's own types clash with the Worker's.

declare module "node:stream" {
  export interface Transform extends AsyncIterable<Uint8Array> {}
  export function pipeline(source: AsyncIterable<Uint8Array>, through: Transform, done: () => void): Transform;
}

declare module "node:zlib" {
  import type { Transform } from "node:stream";

  export const constants: { ZSTD_d_windowLogMax: number };
  export function createGunzip(): Transform;
  export function createInflate(): Transform;
  export function createInflateRaw(): Transform;
  export function createBrotliDecompress(): Transform;
  export function createZstdDecompress(options: { params: Record<number, number> }): Transform;
}
