import { parseArgs } from "node:util";
import { loadSet, SETS } from "./corpus.mjs";
import { METRICS, plainText, scoresByType } from "./metrics.mjs";
import { loadPeers } from "./peers.mjs";
import { importSource } from "./source.mjs";

const WARM_UP = 50;
const USAGE =
  "Usage: npm run bench:extraction -- DIR [--pages all|held-out|fitted] [--peers NAME,...|none] [--signals]";
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    signals: { type: "boolean", default: false },
    pages: { type: "string", default: "all" },
    peers: { type: "string", default: "Readability,defuddle" },
  },
});
const isWanted = { all: () => true, "held-out": (page) => page.heldOut, fitted: (page) => !page.heldOut }[values.pages];
const sets =
  positionals.length === 1 && isWanted ? SETS.map((set) => loadSet(positionals[0], set).filter(isWanted)) : [];
if (sets.flat().length === 0) {
  console.error(`${USAGE}\nDIR holds the folders ${SETS.join(", ")}, each with truth.json.gz and html/.`);
  process.exit(2);
}

const { readDecoded, decodePage } = await importSource("read", "decode");
const extractors = {
  Sitewalk: {
    extract: (html, url) => readDecoded(url, html, { audited: values.signals }),
    toMarkdown: (read) => read.content.blocks.join("\n\n"),
  },
  ...(values.peers === "none" ? {} : await loadPeers(values.peers.split(","))),
};

/** Every extractor is given the same decoded page. */
async function measure({ extract, toMarkdown = (markdown) => markdown }, pages) {
  const results = [];
  let microseconds = 0;
  for (const page of pages) {
    const html = await decodePage({ contentType: page.contentType, body: page.read() });
    try {
      const before = process.cpuUsage();
      const result = await extract(html, page.url);
      const { user, system } = process.cpuUsage(before);
      microseconds += user + system;
      results.push([page, plainText(toMarkdown(result))]);
    } catch (error) {
      console.error(`${page.set}/${page.id}: ${error.message}`);
      results.push([page, ""]);
    }
  }
  return { results, ms: microseconds / 1000 / pages.length };
}

const byType = [];
const totalMs = Object.fromEntries(Object.keys(extractors).map((name) => [name, 0]));
console.log("| Set | Extractor | F1, held out | F1, all | CPU ms a page |\n|---|---|---|---|---|");
for (const pages of sets.filter((set) => set.length > 0)) {
  const { set } = pages[0];
  for (const [name, extractor] of Object.entries(extractors)) {
    // No extractor is timed on its first, coldest pages.
    if (pages === sets.find((some) => some.length > 0)) await measure(extractor, pages.slice(0, WARM_UP));
    const { results, ms } = await measure(extractor, pages);
    totalMs[name] += ms * pages.length;
    if (set === "wcxb") byType.push(`${name} on wcxb: ${scoresByType(results)}`);
    const score = (some) => (some.length > 0 ? `${METRICS[set](some).toFixed(3)} (${some.length})` : "");
    const heldOut = results.filter(([page]) => page.heldOut);
    console.log(`| ${set} | ${name} | ${score(heldOut)} | ${score(results)} | ${ms.toFixed(1)} |`);
  }
}
for (const [name, ms] of Object.entries(totalMs))
  console.log(`| whole run | ${name} | | | ${(ms / sets.flat().length).toFixed(1)} |`);
console.log(`\n${byType.join("\n")}`);
