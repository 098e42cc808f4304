import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";

const statementsOf = (sql) => sql.split(/;\s*$/m).filter((it) => it.trim());
const run = (db, sql) => db.batch(statementsOf(sql).map((it) => db.prepare(it)));
/** What `wrangler d1 export --local` asks. */
const dump = async (db) =>
  (await db.prepare("PRAGMA miniflare_d1_export(?,?,?);").bind(false, false).raw())[0].join("\n");

test("a dump with long rows goes back into D1 once it is split, unchanged", async () => {
  const miniflare = new Miniflare({
    cf: false,
    modules: true,
    script: "export default {}",
    d1Databases: ["OLD", "NEW"],
  });
  onTestFinished(() => miniflare.dispose());
  const [old, fresh] = [await miniflare.getD1Database("OLD"), await miniflare.getD1Database("NEW")];
  for (const name of readdirSync("migrations")) await run(old, readFileSync(`migrations/${name}`, "utf8"));
  const texts = ["it's '' 𝄞 りんご\u2028;\r\n".repeat(30_000), "'".repeat(60_000), "x".repeat(89_980), "short", ""];
  for (const [key, text] of texts.entries())
    await old
      .prepare("INSERT INTO texts VALUES (?, ?, ?)")
      .bind(key, text, texts.at(-key - 1))
      .run();
  const blob = "00ff27".repeat(40_000);
  await old.prepare("INSERT INTO texts VALUES (99, X'0027', unhex(?))").bind(blob).run();

  const backup = await dump(old);
  await expect(run(fresh, backup)).rejects.toThrow(/too long|TOOBIG/);
  await run(
    fresh,
    execFileSync(process.execPath, ["scripts/split-dump.mjs"], { input: backup, maxBuffer: 1e8 }).toString(),
  );
  expect((await dump(fresh)) === backup).toBe(true);
});
