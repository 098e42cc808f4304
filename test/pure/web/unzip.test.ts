import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { unzipped } from "../../../src/web/unzip";

const TEXT = Array.from({ length: 300 }, (_, at) => `https://example.com/page-${at * at}\n`).join("");
const FILE = gzipSync(TEXT);

async function read(bytes, pieceSize) {
  async function* pieces() {
    for (let at = 0; at < bytes.length; at += pieceSize) yield new Uint8Array(bytes.subarray(at, at + pieceSize));
  }
  let text = "";
  for await (const piece of unzipped(pieces(), 1e6)) text += Buffer.from(piece);
  return text;
}

test.each([1, 7, 1e6])("a gzip file of one member or two is read whole, in pieces of %i bytes", async (size) => {
  expect(await read(FILE, size)).toBe(TEXT);
  expect(await read(Buffer.concat([FILE, FILE]), size)).toBe(TEXT + TEXT);
});

test("a gzip file is refused wherever its text is cut short", async () => {
  const passed = [];
  for (let length = 20; length < FILE.length - 10; length++)
    if (await read(FILE.subarray(0, length), 100).catch(() => null)) passed.push(length);
  expect(passed).toEqual([]);
});
