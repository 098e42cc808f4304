// Fits src/page/content/weights.json, and prints the scores that cross-validation by site expects of it.
import { writeFileSync } from "node:fs";
import { SETS } from "../corpus.mjs";
import { METRICS, plainText, scoresByType } from "../metrics.mjs";
import { FOLDS, loadExamples, source } from "./examples.mjs";
import { fitWeights } from "./stages.mjs";

const [directory, share = "/usr/share"] = process.argv.slice(2);
if (!directory) throw new Error("Usage: node bench/extraction/fit/run.mjs DIR [SHARE]");
const examples = await loadExamples(directory, share);
const fits = fitWeights(examples);
writeFileSync(
  new URL("../../../src/page/content/weights.json", import.meta.url),
  `${JSON.stringify(fits[FOLDS], null, 2)}\n`,
);

const models = fits.map((weights) => new source.BlockModel(weights));
for (const set of SETS) {
  const results = examples
    .filter(({ page }) => page.set === set)
    .map(({ page, outline, visible, hints, pass, fold }) => {
      const { blocks } = source.selectBlocks(outline, visible, hints, {}, models[fold]);
      return [page, plainText(source.markdownBlocks(outline, blocks, pass).join("\n\n"))];
    });
  console.log(`${set}: ${METRICS[set](results).toFixed(3)}`);
  if (set === "wcxb") console.log(scoresByType(results));
}
