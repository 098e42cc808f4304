import { expect, test } from "vitest";
import { readSaved } from "../../../src/export/saved";
import { FORMAT_NAMES, FORMATS, hasFormat } from "../../../src/model/formats";
import { audit, exportBytes, exportText, finding, other, page, source } from "../../support/export-source";

const stored = source(
  [
    page("/", { title: "Thé 茶", fields: { price: ["1"] } }),
    page("/b/low", { priority: 0.3, rules: ["r"] }),
    page("/b/high", { content: '],"otherUrls":[\n]}' }),
  ],
  { others: [other("/gone", "error", 404)], fields: ["price"], audit: audit({ findings: [finding("r")] }) },
);
const json = await exportText("json", stored);

/** In pieces that split characters and lines. */
const read = (content) =>
  readSaved(async function* () {
    const bytes = Buffer.from(content);
    for (let at = 0; at < bytes.length; at += at ? 97 : 1) yield bytes.subarray(at, at + (at ? 97 : 1));
  }, "a.json");

test.each(FORMAT_NAMES.filter((format) => format !== "pdf" && hasFormat(format) && !FORMATS[format].table))(
  "%s has the same bytes from a saved file",
  async (format) => {
    expect((await exportBytes(format, await read(json))).equals(await exportBytes(format, stored))).toBe(true);
  },
);

test.each([
  ["a byte order mark and CRLF", `\uFEFF${json.replaceAll("\n", "\r\n")}`],
  ["UTF-16, as PowerShell saves it", Buffer.from(`\uFEFF${json}`, "utf16le")],
  ["indentation", JSON.stringify(JSON.parse(json), null, 2)],
  ["one line", JSON.stringify(JSON.parse(json))],
  ["blank lines and spaces", json.replaceAll("\n", " \n\n")],
  ["the API's success field", json.replace("{", '{"success":true,')],
])("a file with %s reads the same", async (_, content) => {
  expect(await exportText("json", await read(content))).toBe(json);
});

test.each([
  ["a.json is empty", " \n"],
  ["a.json is not JSON", "url,status\n"],
  ["not a Sitewalk JSON export (summary:", '{"name":"x"}'],
  ["not a Sitewalk JSON export (expected object", "null"],
  ["cut short: it ends at line 3", json.split("\n").slice(0, 3).join("\n")],
  ["damaged or cut short at line 4", json.slice(0, json.indexOf("/b/high"))],
  ["goes on after its end", json + json],
  ["page 2: priority", json.replace('"priority":0.3', '"priority":"low"')],
  ["page 2: url: is not an absolute", json.replace("https://shop.test/b/low", "javascript:1")],
])("refuses with: %s", (message, content) => expect(read(content)).rejects.toThrow(message));
