import { constants, crc32, deflateRawSync } from "node:zlib";
import { gzipSync } from "fflate";
import { concat } from "../model/bytes";

// The container is written here: fflate and client-zip write no zip64 record for more than 65,535 files.
// Only each file's directory record, about 100 bytes, stays in memory until the end.

export interface ZipFile {
  name: string;
  text: string;
}

/** A file whose text arrives in chunks, and has less than 4 GB. */
export interface StreamedFile {
  name: string;
  chunks: AsyncIterable<string> | Iterable<string>;
}

type Field = [bytes: 2 | 4 | 8, value: number];

const MAX_32 = 0xffffffff;
const UTF8_NAMES = 0x800;
const SIZES_FOLLOW = 0x8;
const DEFLATE = 8;
const ZIP64_VERSION = 45;

/** Little-endian numbers. */
function pack(...fields: Field[]): Uint8Array {
  const bytes = new Uint8Array(fields.reduce((size, [width]) => size + width, 0));
  let at = 0;
  for (const [width, value] of fields) {
    for (let rest = value, end = at + width; at < end; rest = Math.floor(rest / 256)) bytes[at++] = rest % 256;
  }
  return bytes;
}

function dosTime(time: Date): Field[] {
  const year = Math.max(0, time.getUTCFullYear() - 1980);
  return [
    [2, (time.getUTCHours() << 11) | (time.getUTCMinutes() << 5) | (time.getUTCSeconds() >> 1)],
    [2, (year << 9) | ((time.getUTCMonth() + 1) << 5) | time.getUTCDate()],
  ];
}

/** A file's header, and its record in the directory. `sizes` are its checksum, its deflated size and its size. */
function headers(
  fileName: string,
  time: Date,
  offset: number,
  sizes: Uint8Array,
  flags = UTF8_NAMES,
): { local: Uint8Array; central: Uint8Array } {
  const name = new TextEncoder().encode(fileName);
  const far = offset >= MAX_32 ? pack([2, 1], [2, 8], [8, offset]) : new Uint8Array();
  const version = far.length ? ZIP64_VERSION : 20;
  const shared = [pack([2, version], [2, flags], [2, DEFLATE], ...dosTime(time)), sizes, pack([2, name.length])];
  // Marked as made on Unix, or Info-ZIP reads the names in a DOS code page.
  const madeBy = pack([4, 0x02014b50], [2, 0x300 | version]);
  const place = pack([2, far.length], [2, 0], [2, 0], [2, 0], [4, 0o100644 * 0x10000], [4, Math.min(offset, MAX_32)]);
  return {
    local: concat([pack([4, 0x04034b50]), ...shared, pack([2, 0]), name]),
    central: concat([madeBy, ...shared, place, name, far]),
  };
}

function entry(file: ZipFile, time: Date, offset: number): { local: Uint8Array; central: Uint8Array } {
  // Gzip is the deflated bytes between a header and the checksum and size, which a zip needs too.
  const gzip = gzipSync(new TextEncoder().encode(file.text), { level: 4, mtime: 0 });
  const [data, checksum, size] = [gzip.subarray(10, -8), gzip.subarray(-8, -4), gzip.subarray(-4)];
  const { local, central } = headers(file.name, time, offset, concat([checksum, pack([4, data.length]), size]));
  return { local: concat([local, data]), central };
}

function ending(files: number, size: number, offset: number): Uint8Array {
  const count: Field = [2, Math.min(files, 0xffff)];
  const end = pack([4, 0x06054b50], [4, 0], count, count, [4, size], [4, Math.min(offset, MAX_32)], [2, 0]);
  if (files < 0xffff && offset < MAX_32) return end;
  return concat([
    pack([4, 0x06064b50], [8, 44], [2, ZIP64_VERSION], [2, ZIP64_VERSION], [8, 0]),
    pack([8, files], [8, files], [8, size], [8, offset]),
    pack([4, 0x07064b50], [4, 0], [8, offset + size], [4, 1]),
    end,
  ]);
}

/** A zip archive, a batch of files at a time. */
export async function* writeZip(batches: AsyncIterable<ZipFile[]>, time: Date): AsyncIterable<Uint8Array> {
  const directory: Uint8Array[] = [];
  let [files, offset] = [0, 0];
  for await (const batch of batches) {
    const entries = batch.map((file) => {
      const written = entry(file, time, offset);
      offset += written.local.length;
      return written;
    });
    files += batch.length;
    directory.push(concat(entries.map(({ central }) => central)));
    yield concat(entries.map(({ local }) => local));
  }
  const size = directory.reduce((sum, records) => sum + records.length, 0);
  yield* directory;
  yield ending(files, size, offset);
}

/** A zip archive of files that are too large for memory. It has a chunk for each of theirs, even an empty one. */
export async function* writeStreamedZip(files: Iterable<StreamedFile>, time: Date): AsyncIterable<Uint8Array> {
  const directory: Uint8Array[] = [];
  const flags = UTF8_NAMES | SIZES_FOLLOW;
  let offset = 0;
  for (const { name, chunks } of files) {
    const { local } = headers(name, time, offset, new Uint8Array(12), flags);
    yield local;
    let [checksum, deflatedSize, size] = [0, 0, 0];
    for await (const text of chunks) {
      const bytes = new TextEncoder().encode(text);
      // A flush ends on a whole byte without ending the stream, so chunks that were deflated apart can be joined.
      const deflated = text ? deflateRawSync(bytes, { level: 2, finishFlush: constants.Z_SYNC_FLUSH }) : bytes;
      if (text) checksum = crc32(bytes, checksum);
      deflatedSize += deflated.length;
      size += bytes.length;
      yield deflated;
    }
    const lastBlock = deflateRawSync("");
    const sizes = pack([4, checksum], [4, deflatedSize + lastBlock.length], [4, size]);
    const end = concat([lastBlock, pack([4, 0x08074b50]), sizes]);
    yield end;
    directory.push(headers(name, time, offset, sizes, flags).central);
    offset += local.length + deflatedSize + end.length;
  }
  const records = concat(directory);
  yield concat([records, ending(directory.length, records.length, offset)]);
}
