import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readBundle } from "../../../src/export/bundle-reader";

const HEADER = { format: "sitewalk-bundle", version: 1, startUrl: "https://shop.test/", crawledAt: "2026", pages: 2 };
const PAGES = [
  { url: "https://shop.test/", title: "Crème", text: "Thé à la menthe" },
  { url: "https://shop.test/pots", title: null, text: "Teapots" },
];
const LINES = [HEADER, ...PAGES].map((line) => JSON.stringify(line));
const TEXT = `${LINES.join("\n")}\n`;

async function read(file) {
  async function* chunks() {
    yield Buffer.from(file);
  }
  const found = [];
  for await (const batch of (await readBundle(chunks())).pages) found.push(...batch);
  return found;
}

test.each([
  ["unpacked", TEXT],
  ["packed twice", gzipSync(gzipSync(TEXT))],
  ["packed in several members", Buffer.concat(LINES.map((line) => gzipSync(`${line}\n`)))],
  ["with a byte order mark, Windows line ends and blank lines", `\uFEFF\r\n${LINES.join("\r\n\r\n")}`],
  ["as UTF-16, by PowerShell", Buffer.from(`\uFEFF${LINES.join("\r\n")}`, "utf16le")],
])("a bundle that was saved %s reads like a clean one", async (_, file) => {
  expect(await read(file)).toEqual(PAGES);
});

function withChangedLetter() {
  const packed = gzipSync(TEXT, { level: 0 });
  packed.write("Z", packed.indexOf("Teapots"));
  return packed;
}

test.each([
  ["It is empty", ""],
  ["damaged or cut short", withChangedLetter()],
  ["save it as UTF-8", Buffer.from(TEXT, "latin1")],
  ["unzip it", zipSync({ "bundle.jsonl": Buffer.from(TEXT) })],
  ["one JSON object on each line", JSON.stringify([HEADER, ...PAGES], null, 2)],
  ['its "pages" is missing or not valid', TEXT.replace('"pages":2', '"pages":"2"')],
  ["on line 3: it is not one JSON object", `${TEXT.trim()},`],
  ['correct "pages" in its first line', LINES.slice(0, 2).join("\n")],
])("a file that cannot be read is refused with: %s", (cause, file) => expect(read(file)).rejects.toThrow(cause));
