// These run on the local runtime, because it enforces the Worker's 128 MB and the test pool does not.
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { scratch, startServer } from "../support/local";
import { html, serveSite } from "../support/server";

let server: Awaited<ReturnType<typeof startServer>>;
let list: string;
beforeAll(async () => {
  server = await startServer(["--allow-private", "127.0.0.1"]);
  const site = await serveSite(() => html("<p>A page"));
  const urls = Array.from({ length: 20_000 }, (_, n) => `${site.origin}/${"a".repeat(480)}/${n}`);
  list = JSON.stringify({ urls, maxPages: 1 });
  return site.close;
});

const headersFor = (caller) => (caller === "owner" ? { authorization: `Bearer ${server.token}` } : {});

async function post(path, body, caller) {
  const response = await fetch(server.url + path, {
    method: "POST",
    headers: { "content-type": "application/json", ...headersFor(caller) },
    body,
    duplex: "half",
  });
  return { status: response.status, ...(await response.json()) };
}

const atOnce = (count, send) => Promise.all(Array.from({ length: count }, send));

// The anonymous lists are refused for their private address, but only after they have been read and checked.
test.each([
  ["anonymous", 403],
  ["owner", 202],
])("eight %s lists of 10 MB at once are all read, with or without a stated length", async (caller, status) => {
  expect(list.length).toBeGreaterThan(10_000_000);
  const answers = await atOnce(8, (_, n) => post("/api/crawls", n % 2 ? list : new Blob([list]).stream(), caller));
  expect(answers.map((answer) => answer.status)).toEqual(Array(8).fill(status));
  for (const { id } of answers) await server.api(`/api/crawls/${id}`, undefined, "DELETE");
  expect(server.output.stderr).not.toMatch(/memory/i);
});

test.each([
  ["/mcp", "owner", 413],
  ["/api/imports", "owner", 413],
  ["/v2/batch/scrape", "anonymous", 400],
  ["/api/crawl.php", "anonymous", 400],
])("sixteen large bodies at once to %s each get their answer", async (path, caller, status) => {
  const body = JSON.stringify({ text: `€${"a".repeat(11_000_000)}` });
  const answers = await atOnce(16, () => post(path, body, caller));
  expect(answers.map((answer) => answer.status)).toEqual(Array(16).fill(status));
  expect(server.output.stderr).not.toMatch(/memory/i);
});

test.each([
  ["millions of values", `{"urls":[${"{},".repeat(4_000_000)}{}]}`, 413],
  ["deep nesting", "[".repeat(10_000_000), 413],
  ["a long list with no valid item", `{"urls":[${"{},".repeat(149_000 / 2)}{}]}`, 400],
  ["a long list of numbers", `{"urls":[${"1,".repeat(149_000)}1]}`, 400],
])("a body with %s is refused", async (_, body, status) => {
  const answers = await atOnce(4, () => post("/api/crawls", body, "anonymous"));
  expect(answers.map((answer) => answer.status)).toEqual(Array(4).fill(status));
  expect(server.output.stderr).not.toMatch(/memory/i);
});

test("a body over the limit is refused, with or without a stated length", async () => {
  const body = " ".repeat(12 * 2 ** 20 + 1);
  expect(await post("/api/crawls", new Blob([body]).stream(), "owner")).toMatchObject({
    status: 413,
    code: "too-large",
  });
  // A stated length is refused before the body is read, so a client that is still writing may miss the answer.
  const sending = stalledPost(server.url, { "content-length": body.length, ...headersFor("owner") });
  const [response] = await once(sending, "response");
  expect([response.statusCode, (await json(response)).code]).toEqual([413, "too-large"]);
  sending.destroy();
});

/** Sends the start of a large body, and no more. */
function stalledPost(url, headers = { "content-length": 10_000_000 }) {
  const sending = request(`${url}/api/crawls`, { method: "POST", headers }).on("error", () => {});
  sending.write(" ".repeat(100_000));
  return sending;
}

test("a caller with no quota left is refused before the body has come", async () => {
  const spent = await startServer([], { cwd: scratch(), env: { SITEWALK_DAILY_PAGES: "0" } });
  const sending = stalledPost(spent.url);
  const [response] = await once(sending, "response");
  sending.destroy();
  expect(response.statusCode).toBe(429);
  expect((await fetch(`${spent.url}/api/crawls`, { method: "POST", body: "{}" })).status).toBe(429);
});

test("an anonymous upload that stalls holds up no user", async () => {
  const sending = stalledPost(server.url);
  let isAnswered = false;
  sending.on("response", () => (isAnswered = true));
  const answer = await post("/api/crawls", JSON.stringify({ text: "a".repeat(10_000_000) }), "owner");
  expect([answer.status, isAnswered]).toEqual([400, false]);
  sending.destroy();
});
