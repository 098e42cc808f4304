// How well the audit tells products, categories and articles from other pages, on the WCXB corpus.
import { loadSet } from "./extraction/corpus.mjs";
import { importSource } from "./extraction/source.mjs";

const TRUTHS = { product: "product", collection: "category", article: "article" };
const TYPES = Object.values(TRUTHS);

const pages = loadSet(process.argv[2] ?? "", "wcxb");
if (pages.length === 0) {
  console.error("Usage: node bench/page-types.mjs DIR\nDIR holds the folder wcxb, with truth.json.gz and html/.");
  process.exit(2);
}
const { readPage } = await importSource("read");

const results = [];
for (const { url, contentType, read, type, heldOut } of pages) {
  const { document } = await readPage({ url, contentType, body: read() });
  results.push({ heldOut, truth: TRUTHS[type], guess: document.pageType });
}

const share = (rows) => `${rows.filter(({ truth, guess }) => truth === guess).length} of ${rows.length}`;
for (const [name, rows] of [
  ["Held out", results.filter((row) => row.heldOut)],
  ["All", results],
]) {
  console.log(`${name}: ${share(rows.filter((row) => row.truth))} products, collections and articles are right`);
  for (const type of TYPES) {
    console.log(
      `  ${type}: found ${share(rows.filter((row) => row.truth === type))}, right ${share(rows.filter((row) => row.guess === type))}`,
    );
    const missed = rows.filter((row) => row.truth === type && row.guess !== type).map((row) => row.guess);
    const counts = [...new Set(missed)].map((guess) => `${missed.filter((other) => other === guess).length} ${guess}`);
    if (missed.length > 0) console.log(`    the rest were typed as: ${counts.join(", ")}`);
  }
}
