import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { pythonWith } from "../../python.mjs";
import { FOLDS, source, termExamples } from "./examples.mjs";
import { fitVocabulary } from "./vocabulary.mjs";

const TREES = {
  rounds: 128,
  eta: 0.1,
  max_leaves: 24,
  max_depth: 5,
  colsample_bytree: 0.25,
  min_child_weight: 30,
  lambda: 100,
};
const TERM_PENALTY = 0.3;

const python = pythonWith("xgboost");
if (!python) throw new Error("The fit needs XGBoost: apt-get install python3-xgboost");

function boost(some) {
  const { FEATURES } = source;
  const rows = some.flatMap((example) => example.weights.flatMap((weight, at) => (weight > 0 ? [[example, at]] : [])));
  const input = new Float32Array(rows.length * (FEATURES + 2));
  rows.forEach(([{ labels, weights, rows: features }, at], row) => {
    input.set([labels[at], weights[at]], row * (FEATURES + 2));
    input.set(features.subarray(at * FEATURES, (at + 1) * FEATURES), row * (FEATURES + 2) + 2);
  });
  const script = fileURLToPath(new URL("boost.py", import.meta.url));
  return JSON.parse(execFileSync(python, [script, FEATURES, JSON.stringify(TREES)], { input }));
}

function vocabularies(some) {
  const terms = some.flatMap((example) => example.terms);
  const fit = (kind) =>
    fitVocabulary(
      terms.map((term) => term[kind]),
      TERM_PENALTY,
    );
  return { names: fit("names"), words: fit("words") };
}

/** One set of weights for each fold, fitted without it, and last the one fitted on all. */
export function fitWeights(examples) {
  for (const example of examples) example.terms = termExamples(example);
  const folds = Array.from({ length: FOLDS + 1 }, (_, fold) => examples.filter((example) => example.fold !== fold));
  const fits = folds.map((some) => ({ ...vocabularies(some), trees: [] }));
  // The trees learn from what the vocabularies say about pages that they have not seen.
  const models = fits.map((weights) => new source.BlockModel(weights));
  for (const example of examples.filter(({ units }) => units.length > 0)) {
    const { outline, units, hints, fold } = example;
    const { chances, rows } = models[fold].judge(models[fold].survey(outline, units, hints), hints);
    example.rows = rows;
    example.weights = example.weights.map((weight, at) => (chances[at] === 0 ? 0 : weight));
  }
  return fits.map((weights, fold) => ({ ...weights, trees: boost(folds[fold]) }));
}
