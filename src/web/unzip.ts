import { Gunzip } from "fflate";

export type Bytes = AsyncGenerator<Uint8Array, void, void>;

/** Deflate expands about 1,000 times at most, so this much input gives at most 2 MB. */
const GZIP_STEP = 2048;
/**
 * No real file has this much input without any output. The inflater would buffer all of it, so it counts as damaged.
 */
const GZIP_IDLE_BYTES = 256 * 1024;
const GZIP_LAYERS = 3;
const PIECE = 64 * 1024;

/**
 * Returns a stream's first `length` bytes, and the whole stream. An error is thrown only after the bytes before it are
 * read.
 */
export async function peek(source: Bytes, length: number): Promise<[head: Uint8Array, whole: Bytes]> {
  const head = new Uint8Array(length);
  const taken: Uint8Array[] = [];
  let size = 0;
  let failure: { error: unknown } | undefined;
  try {
    while (size < length) {
      const { done, value } = await source.next();
      if (done) break;
      head.set(value.subarray(0, length - size), size);
      size += value.length;
      taken.push(value);
    }
  } catch (error) {
    failure = { error };
  }
  async function* whole(): Bytes {
    yield* taken.splice(0);
    if (failure) throw failure.error;
    yield* source;
  }
  return [head.subarray(0, size), whole()];
}

/** Passes a stream on in small pieces, and throws once it has more than `limit` bytes. */
export async function* limited(source: Bytes, limit: number): Bytes {
  let left = limit;
  for await (const chunk of source) {
    const allowed = chunk.subarray(0, left);
    for (let at = 0; at < allowed.length; at += PIECE) yield allowed.subarray(at, at + PIECE);
    left -= chunk.length;
    if (left < 0) throw new Error(`it is larger than ${limit / 1024 / 1024} MB`);
  }
}

/**
 * fflate reports no error where a file is cut right after a symbol. Its private `v` counts the bytes to skip before the
 * next member, and is 0 inside one.
 */
const isInsideMember = (gunzip: Gunzip): boolean => (gunzip as unknown as { v: number }).v === 0;

// This uses fflate, because DecompressionStream rejects a file that is several gzip members joined together.
async function* gunzipped(source: Bytes): Bytes {
  const output: Uint8Array[] = [];
  let idle = 0;
  const gunzip = new Gunzip((chunk) => {
    if (!chunk.length) return;
    output.push(chunk);
    idle = 0;
  });
  function* push(input: Uint8Array, last: boolean): Generator<Uint8Array> {
    idle += input.length;
    let damaged = idle > GZIP_IDLE_BYTES || (last && isInsideMember(gunzip));
    try {
      gunzip.push(input, last);
    } catch {
      damaged = true;
    }
    yield* output.splice(0);
    if (damaged) throw new Error("its gzip data is damaged or cut short");
  }
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; at += GZIP_STEP) yield* push(chunk.subarray(at, at + GZIP_STEP), false);
  }
  yield* push(new Uint8Array(), true);
}

/**
 * Removes any layers of gzip, and yields the bytes in small pieces. It throws if any layer has more than `limit` bytes.
 */
export async function* unzipped(source: Bytes, limit: number, layers = GZIP_LAYERS): Bytes {
  const [head, whole] = await peek(limited(source, limit), 2);
  const isGzip = layers > 0 && head[0] === 0x1f && head[1] === 0x8b;
  yield* isGzip ? unzipped(gunzipped(whole), limit, layers - 1) : whole;
}
