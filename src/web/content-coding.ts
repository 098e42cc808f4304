import type { Transform } from "node:stream";
import { labelToName } from "@exodus/bytes/encoding.js";
import { LIMITS } from "../model/limits";
import { type Bytes, limited, peek } from "./unzip";

/** Each decoder holds a window in memory, of up to 16 MB for Brotli. */
const MOST_CODINGS = 3;
/**
 * RFC 9659 allows a window of 8 MB in HTTP. Zstandard's default limit of 128 MB would be all of the Worker's memory.
 */
const ZSTD_WINDOW_BITS = 23;
/** Values that servers send with a body that is not compressed. Some also send the page's charset here. */
const NOT_A_CODING = /^(|identity|none|binary|[78]bit|text|chunked|aws-chunked)$/;

/** A body is in a coding that we do not know, or is not in the coding that its header names. */
export class UndecodableBody extends Error {}

/** The codings that we have to undo, in the order that the server applied them. */
export function codingsOf(header = ""): string[] {
  // The runtime has already undone these two exact spellings.
  if (header === "" || header === "gzip" || header === "br") return [];
  const names = header.split(",").map((name) => name.trim().toLowerCase());
  return names.filter((name) => !NOT_A_CODING.test(name) && !labelToName(name));
}

/** RFC 1950's two-byte header. Some servers leave it out of `deflate`, and browsers read both forms. */
const hasZlibHeader = ([first = 0, second = 0]: Uint8Array): boolean =>
  (first & 0x0f) === 8 && (first * 256 + second) % 31 === 0;

/** The runtime's `node:zlib` has this, which Node 20's types do not know. */
interface Zstd {
  constants: { ZSTD_d_windowLogMax: number };
  createZstdDecompress(options: { params: Record<number, number> }): Transform;
}

async function decoderFor(coding: string, head: Uint8Array): Promise<Transform> {
  const zlib = await import("node:zlib");
  switch (coding) {
    case "gzip":
    case "x-gzip":
      return zlib.createGunzip();
    case "deflate":
      return hasZlibHeader(head) ? zlib.createInflate() : zlib.createInflateRaw();
    case "br":
      return zlib.createBrotliDecompress();
    case "zstd": {
      const { createZstdDecompress, constants } = zlib as unknown as Zstd;
      return createZstdDecompress({ params: { [constants.ZSTD_d_windowLogMax]: ZSTD_WINDOW_BITS } });
    }
    default:
      throw new UndecodableBody(`its Content-Encoding, ${coding.slice(0, 40)}, is unknown`);
  }
}

async function* decodeOnce(source: Bytes, coding: string): Bytes {
  const [head, whole] = await peek(source, 2);
  // An empty body needs no decoding. It is still read, so that a connection that failed before the first byte throws.
  if (head.length === 0) return yield* whole;
  let sourceError: unknown;
  async function* input(): Bytes {
    try {
      yield* limited(whole, LIMITS.sitemapBytes);
    } catch (error) {
      sourceError = error;
      throw error;
    }
  }
  const decoder = await decoderFor(coding, head);
  const { pipeline } = await import("node:stream");
  try {
    // Unlike DecompressionStream, these decoders stop until their output is read, so a small body cannot fill the memory.
    yield* pipeline(input(), decoder, () => {});
  } catch {
    throw sourceError ?? new UndecodableBody(`its ${coding} data is damaged or cut short`);
  }
}

/** A body with its codings undone, a small piece at a time. */
export async function* decodeBody(body: Bytes, codings: string[]): Bytes {
  if (codings.length > MOST_CODINGS) throw new UndecodableBody(`it is compressed more than ${MOST_CODINGS} times`);
  yield* codings.reduceRight(decodeOnce, body);
}
