import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Problem } from "../model/problem";
import { type Bytes, peek } from "../web/unzip";

/**
 * A file's bytes, unpacked if they are gzip. A browser may have unpacked a download, and a server may have packed it
 * twice. This uses zlib because it unpacks no more than has been read, and checks the checksum. DecompressionStream
 * unpacks all that it is given at once, and 1 MB of gzip can hold 1 GB.
 */
export async function* gunzipped(bytes: AsyncIterable<Uint8Array>, name: string, layers = 2): Bytes {
  const [head, whole] = await peek(bytes[Symbol.asyncIterator]() as Bytes, 2);
  if (layers === 0 || head[0] !== 0x1f || head[1] !== 0x8b) return yield* whole;
  async function* unpacked(): Bytes {
    try {
      // An error of either stream is thrown by the loop that reads the last one.
      yield* pipeline(whole, createGunzip(), () => {});
    } catch (error) {
      throw Problem.from(error) ?? new Problem("invalid", `${name} is a gzip file that is damaged or cut short.`);
    }
  }
  yield* gunzipped(unpacked(), name, layers - 1);
}
