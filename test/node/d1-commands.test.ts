import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/local";
import { serveSite } from "../support/server";

test("the manual's backup command finds the database with the pinned wrangler", async () => {
  const cloudflare = await serveSite(({ url }) => {
    const { pathname, origin } = new URL(url);
    if (pathname === "/dump") return new Response("-- the dump");
    const exported = { success: true, status: "complete", messages: [], result: { signed_url: `${origin}/dump` } };
    const result = pathname.endsWith("/the-id/export") ? exported : [{ uuid: "the-id", name: "sitewalk" }];
    return Response.json({ success: true, errors: [], messages: [], result });
  });
  onTestFinished(cloudflare.close);
  const home = scratch();
  const command = /npx wrangler (d1 export [^)\n]*)/.exec(readFileSync("docs/backup.md", "utf8"))[1];
  const args = command.split(" ").map((arg) => (arg === "backup.sql" ? join(home, arg) : arg));
  const env = {
    HOME: home,
    CLOUDFLARE_API_BASE_URL: cloudflare.origin,
    CLOUDFLARE_API_TOKEN: "stand-in",
    CLOUDFLARE_ACCOUNT_ID: "stand-in",
    WRANGLER_SEND_METRICS: "false",
    // The banner would ask npm for a newer version.
    WRANGLER_HIDE_BANNER: "true",
  };
  await promisify(execFile)(process.execPath, ["node_modules/wrangler/bin/wrangler.js", ...args], { env });
  expect(readFileSync(join(home, "backup.sql"), "utf8")).toBe("-- the dump");
});
