import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { Client } from "../../../src/client/client";
import { longReads } from "../../../src/memory/shares";
import { api, crawl, request } from "../../support/api";
import { article, links, serve } from "../../support/sites";

const PAGES = 40;

/** Its text takes several pieces in every format that holds it. */
function wordySite() {
  const paths = Array.from({ length: PAGES - 1 }, (_, n) => `/p${n}`);
  const text = (path) => `<p>${`Words about ${path} and its long history. `.repeat(2500)}</p>`;
  return serve((_, path) =>
    path === "/" ? article("home", links(...paths)) : paths.includes(path) ? article(path, text(path)) : undefined,
  );
}

async function erase(id) {
  await api(`/api/crawls/${id}`, { method: "DELETE" });
  const row = () => env.DB.prepare("SELECT 1 FROM crawls WHERE id = ?").bind(id).first();
  await expect.poll(() => row()).toBeNull();
}

const nextPiece = (id, response) => request(`/api/crawls/${id}/export/${response.headers.get("sitewalk-next-piece")}`);

test("an export's pieces add up to its stream, which states its length", async () => {
  const { id } = await crawl(wordySite());
  const streamed = await request(`/api/crawls/${id}/export?format=markdown`);
  const whole = await streamed.text();
  expect(Number(streamed.headers.get("content-length"))).toBe(new Blob([whole]).size);
  expect(streamed.headers.get("cache-control")).toContain("no-transform");

  const answers = [await request(`/api/crawls/${id}/export?format=markdown&pieces=true`)];
  while (answers.at(-1).headers.has("sitewalk-next-piece")) answers.push(await nextPiece(id, answers.at(-1)));
  expect(answers.length).toBeGreaterThan(2);
  expect((await Promise.all(answers.map((answer) => answer.text()))).join("") === whole).toBe(true);
});

test("a piece that is asked for twice is refused, and never skips one", async () => {
  const { id } = await crawl(wordySite());
  const first = await request(`/api/crawls/${id}/export?format=markdown&pieces=true`);
  expect([(await nextPiece(id, first)).status, (await nextPiece(id, first)).status]).toEqual([200, 503]);
});

test("a client that stops reading frees the export at once, and one that reads to the end sends nothing more", async () => {
  const { id } = await crawl(wordySite());
  const methods = [];
  const client = new Client({
    server: "The server",
    async send({ path, method }) {
      methods.push(method);
      const answer = await request(path, { method });
      return { status: answer.status, header: (name) => answer.headers.get(name), body: [await answer.bytes()] };
    },
  });
  await Array.fromAsync((await client.download(id, { format: "markdown" })).body);
  expect(new Set(methods)).toEqual(new Set(["GET"]));
  expect(longReads.holds(id)).toBe(false);

  for await (const _ of (await client.download(id, { format: "markdown" })).body) {
    expect(longReads.holds(id)).toBe(true);
    break;
  }
  await expect.poll(() => longReads.holds(id)).toBe(false);
  expect(methods).toContain("DELETE");
});

test.each(["json", "jsonl", "markdown", "markdown-zip", "text", "llms-full", "bundle"])(
  "a %s export fails when its crawl is deleted meanwhile",
  async (format) => {
    const { id } = await crawl(wordySite());
    const object = env.CRAWL.getByName(id);
    let piece = await object.export(format, {}, {});
    expect(piece.cursor).not.toBeNull();
    await erase(id);
    const readOn = async () => {
      while (piece.cursor !== null) piece = await object.nextPiece(piece.cursor);
    };
    await expect(readOn()).rejects.toThrow(/deleted|interrupted/);
  },
);
