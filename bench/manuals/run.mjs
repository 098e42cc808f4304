// Counts the paragraphs that the reader loses, and the navigation that it lets in, on Debian's manuals.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { importSourceOf } from "../extraction/source.mjs";
import { MANUALS, pagesOf } from "./manuals.mjs";
import { faultsOf, truthOf } from "./score.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    share: { type: "string", default: "/usr/share" },
    checkout: { type: "string", default: "." },
    faults: { type: "boolean", default: false },
  },
});
const wanted = MANUALS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const missing = wanted.filter(({ folder }) => !existsSync(`${values.share}/${folder}`));
if (wanted.length < positionals.length || missing.length > 0) {
  console.error("Usage: npm run bench:manuals -- [PACKAGE...] [--share DIR] [--checkout DIR] [--faults]");
  console.error(
    `Install the manuals first: apt-get install ${(missing.length > 0 ? missing : MANUALS).map(({ name }) => name).join(" ")}`,
  );
  process.exit(2);
}

const { readDecoded, decodePage } = await importSourceOf(values.checkout, "read", "decode");

console.log("| Manual | Generator | Tuned on | Pages | Paragraphs | Lost | Navigation links let in |");
console.log("|---|---|---|---|---|---|---|");
for (const manual of wanted) {
  const sums = { pages: 0, paragraphs: 0, lost: 0, letIn: 0 };
  for (const { url, contentType, read } of pagesOf(manual, values.share)) {
    const html = await decodePage({ contentType, body: read() });
    const truth = truthOf(html, url, manual);
    if (!truth) continue;
    const { content, document } = await readDecoded(url, html, { audited: false });
    // A page past the reader's stated limits says that it was cut, which is another matter than a silent loss.
    if (document.cut.some((note) => note.includes("markdown"))) {
      console.error(`Left out, since it is too large: ${url}`);
      continue;
    }
    const { lost, letIn } = faultsOf(content.blocks.join("\n\n"), url, truth);
    sums.pages++;
    sums.paragraphs += truth.paragraphs.length;
    sums.lost += lost.length;
    sums.letIn += letIn.length;
    if (!values.faults) continue;
    for (const text of lost) console.error(`${url} lost: ${text.slice(0, 80)}`);
    for (const link of letIn) console.error(`${url} let in: ${link}`);
  }
  console.log(
    `| ${[manual.name, manual.generator, manual.tuned ? "yes" : "no", ...Object.values(sums)].join(" | ")} |`,
  );
}
