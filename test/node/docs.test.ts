import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { sitewalk } from "../support/local";

const pages = [
  ...readdirSync(".").filter((name) => name === "README.md"),
  ...readdirSync("docs").map((name) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));
const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g))];

/** The flags that each command takes, its subcommands' included. */
const commands = new Map<string, string[]>();

async function helpOf(path: string[]) {
  const { stdout } = await sitewalk([...path, "--help"]);
  const listed = stdout.split(/\n\n/).filter((section) => !/^(Formats|Examples|Arguments|Usage):/.test(section));
  const names = [...listed.join("\n").matchAll(/^ {2}([a-z][a-z-]*)[ |]/gm)].map(([, name]) => name);
  const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[a-z-]+)/gm)].map(([, flag]) => flag);
  for (const name of names.filter((it) => it !== "help")) {
    const own = await helpOf([...path, name]);
    if (path.length) flags.push(...own);
    else commands.set(name, own);
  }
  return flags;
}

beforeAll(async () => {
  await helpOf([]);
  // Help that could not be parsed would leave the tests below with nothing to check.
  expect(commands.get("crawl")).toContain("--max-pages");
});

test("the docs name every command and every flag", () => {
  const manual = readFileSync("docs/cli.md", "utf8");
  expect([...commands.keys()].filter((name) => !manual.includes(`\`sitewalk ${name}`))).toEqual([]);
  const documented = [...flagsIn(pages.map(({ text }) => text).join("\n")), "--help", "--version"];
  expect([...new Set([...commands.values()].flat())].filter((flag) => !documented.includes(flag))).toEqual([]);
});

test("the manual names no flag that is gone", () => {
  const all = [...commands.values()].flat();
  expect(
    flagsIn(readFileSync("docs/cli.md", "utf8").replace(/.*`npm .*--global.*/g, "")).filter(
      (flag) => !all.includes(flag),
    ),
  ).toEqual([]);
});

test("each command line in the docs names a command and flags that it takes", () => {
  const wrong = [];
  let checked = 0;
  for (const { path, text } of pages) {
    for (const [line, first] of text.matchAll(/(?<=^|`|npx |env |\$ |… )sitewalk ([^\s`]+)[^`|#\n]*/gm)) {
      checked++;
      const flags = commands.get(/^[a-z]+$/.test(first) ? first : "crawl");
      if (!flags || flagsIn(line).some((flag) => !flags.includes(flag))) wrong.push(`${path}: ${line}`);
    }
  }
  expect(checked).toBeGreaterThan(20);
  expect(wrong).toEqual([]);
});
