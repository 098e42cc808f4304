import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startServer } from "../support/local";
import { serveSite } from "../support/server";

const PAGE = Buffer.from("<title>Decoded</title><p>Some words.");

/** A Zstandard frame, since Node 20 cannot write one. A block is bytes as they are, or a count of spaces. */
function zstd(blocks, windowBits = 17) {
  const parts = blocks.flatMap((block, at) => {
    const isRun = typeof block === "number";
    const header = Buffer.alloc(3);
    header.writeUIntLE(
      ((isRun ? block : block.length) << 3) | (isRun ? 2 : 0) | Number(at === blocks.length - 1),
      0,
      3,
    );
    return [header, isRun ? Buffer.from(" ") : block];
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowBits - 10) << 3]), ...parts]);
}

const READ = [
  ["gzip", "gzip", gzipSync(PAGE)],
  ["br", "br", brotliCompressSync(PAGE)],
  ["zstd", "zstd", zstd([PAGE])],
  ["deflate", "deflate", deflateSync(PAGE)],
  ["raw-deflate", "deflate", deflateRawSync(PAGE)],
  ["x-gzip", "x-gzip", gzipSync(PAGE)],
  ["capitals", "BR", brotliCompressSync(PAGE)],
  ["stacked", "deflate, zstd,gzip", gzipSync(zstd([deflateSync(PAGE)]))],
  ["twice", "gzip, gzip", gzipSync(gzipSync(PAGE))],
  ["identity", "identity", PAGE],
  ["charset", "UTF-8", PAGE],
  ["gigabyte", "zstd", zstd([PAGE, ...Array(8192).fill(2 ** 17)])],
];

const FAILED = [
  ["unknown", "compress", Buffer.from([0x1f, 0x9d, 0x90, 1, 2, 3])],
  ["not-zstd", "zstd", PAGE],
  ["not-gzip", "gzip", PAGE],
  ["not-br", "br", PAGE],
  ["short-deflate", "deflate", deflateSync(PAGE).subarray(0, -12)],
  ["short-zstd", "zstd", zstd([PAGE]).subarray(0, -5)],
  ["huge-window", "zstd", zstd([PAGE], 27)],
  ["four-times", "gzip, gzip, gzip, gzip", gzipSync(gzipSync(gzipSync(gzipSync(PAGE))))],
];

let [site, result] = [];
beforeAll(async () => {
  const all = [...READ, ...FAILED];
  site = await serveSite((request) => {
    const name = new URL(request.url).pathname.slice(1);
    const headers = { "content-type": "text/html; charset=utf-8" };
    if (name === "") return new Response(all.map(([name]) => `<a href="/${name}">${name}</a>`).join(" "), { headers });
    const [, coding, body] = all.find(([other]) => other === name) ?? [];
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, { headers: { ...headers, "content-encoding": coding } });
  });
  const server = await startServer();
  const { id } = await (await server.api("/api/crawls", { url: site.origin, delayMs: 0 })).json();
  await server.api(`/api/crawls/${id}?wait=30000`);
  result = await (await server.api(`/api/crawls/${id}/export?format=json&all=true`)).json();
});
afterAll(() => site.close());

it.each(READ)("reads %s", (name) => {
  const page = result.pages.find(({ url }) => url === `${site.origin}/${name}`);
  expect(page).toMatchObject({ title: "Decoded", wordCount: 2 });
});

it.each(FAILED)("fails %s, and stores nothing of it", (name) => {
  const other = result.otherUrls.find(({ url }) => url === `${site.origin}/${name}`);
  expect(other).toMatchObject({ reason: "failed", cause: "encoding" });
});
