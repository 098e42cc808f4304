// Scores the text that Sitewalk, pdftotext and unpdf get from PDFs against the HTML editions of the same manuals.
// Usage: npm run bench:documents -- [NAME...]
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { run, scratch, sitewalk } from "../sitewalk.mjs";
import { DOCUMENTS } from "./documents.mjs";
import { faultsOf, readMarkdown, readText, truthOf } from "./score.mjs";

const UNPDF = fileURLToPath(new URL("unpdf.mjs", import.meta.url));
// PDF.js needs iterator helpers, which Node 20 has behind a flag.
const NODE_FLAGS = globalThis.Iterator ? [] : ["--harmony-iterator-helpers"];

async function withSitewalk(file) {
  const server = createServer((request, response) => {
    if (request.url !== "/manual.pdf") response.writeHead(404).end();
    else response.setHeader("content-type", "application/pdf").end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/manual.pdf`;
  const { stdout } = await sitewalk("page", url, "--data", scratch()).finally(() => server.close());
  return readMarkdown(stdout);
}

const READERS = {
  Sitewalk: withSitewalk,
  pdftotext: async (file) => readText((await run("pdftotext", [file, "-"])).stdout),
  "pdftotext -layout": async (file) => readText((await run("pdftotext", ["-layout", file, "-"])).stdout),
  unpdf: async (file) => readText((await run(process.execPath, [...NODE_FLAGS, UNPDF, file])).stdout),
};

function truthFor(document) {
  const files = readdirSync(document.folder).filter((name) => document.files.test(name));
  const all = files.map((name) => truthOf(readFileSync(join(document.folder, name), "utf8"), document));
  return Object.fromEntries(Object.keys(all[0]).map((part) => [part, all.flatMap((one) => one[part])]));
}

const share = (missed, all) => Math.round(1000 * (1 - missed.length / all.length)) / 10;
const names = process.argv.slice(2);
for (const document of DOCUMENTS.filter(({ name }) => names.length === 0 || names.includes(name))) {
  if (!existsSync(document.pdf)) throw new Error(`Install Debian's package ${document.name}.`);
  const [file, bytes] = [join(scratch(), "manual.pdf"), readFileSync(document.pdf)];
  writeFileSync(file, document.pdf.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const truth = truthFor(document);
  const rows = {};
  for (const [name, read] of Object.entries(READERS)) {
    const { lost, lostPrinted, notBlocks, lostHeadings, extraHeadings } = faultsOf(truth, await read(file));
    rows[name] = {
      paragraphs: share(lost, truth.paragraphs),
      "as printed": share(lostPrinted, truth.printed),
      "as blocks": share(notBlocks, truth.printed),
      headings: share(lostHeadings, truth.headings),
      "other headings": extraHeadings.length,
    };
  }
  console.log(
    `${document.name} (${document.isTuned ? "tuned on" : "not tuned on"}): ${truth.paragraphs.length} paragraphs, ${truth.headings.length} headings`,
  );
  console.table(rows);
}
