import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { pythonWith } from "../../python.mjs";
import { FOLDS, source, termExamples } from "./examples.mjs";
import { fitVocabulary } from "./vocabulary.mjs";

const TREES = { eta: 0.1, max_leaves: 24, max_depth: 5, min_child_weight: 30, lambda: 100 };
const FIRST = { ...TREES, rounds: 128, colsample_bytree: 0.25 };
const SECOND = { ...TREES, rounds: 64, colsample_bytree: 0.2 };
const TERM_PENALTY = 0.3;

const python = pythonWith("xgboost");
if (!python) throw new Error("The fit needs XGBoost: apt-get install python3-xgboost");

function boost(some, used, settings) {
  const { FEATURES } = source;
  const rows = some.flatMap((example) => example.weights.flatMap((weight, at) => (weight > 0 ? [[example, at]] : [])));
  const input = new Float32Array(rows.length * (FEATURES + 2));
  rows.forEach(([{ labels, weights, rows: features }, at], row) => {
    input.set([labels[at], weights[at]], row * (FEATURES + 2));
    input.set(features.subarray(at * FEATURES, (at + 1) * FEATURES), row * (FEATURES + 2) + 2);
  });
  const script = fileURLToPath(new URL("boost.py", import.meta.url));
  return JSON.parse(execFileSync(python, [script, FEATURES, used, JSON.stringify(settings)], { input }));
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

const STAGES = [
  vocabularies,
  (some) => ({ first: boost(some, source.OWN_FEATURES, FIRST) }),
  (some) => ({ second: boost(some, source.FEATURES, SECOND) }),
];

/** One set of weights for each fold, fitted without it, and last the one fitted on all. */
export function fitWeights(examples) {
  for (const example of examples) example.terms = termExamples(example);
  const fits = Array.from({ length: FOLDS + 1 }, () => ({ names: {}, words: {}, first: [], second: [] }));
  for (const stage of STAGES) {
    // Each stage learns from what the stages before it say about pages that they have not seen.
    const models = fits.map((weights) => new source.BlockModel(weights));
    for (const example of examples.filter(({ units }) => units.length > 0)) {
      const { outline, units, hints, fold } = example;
      const { chances, rows } = models[fold].judge(models[fold].survey(outline, units, hints), hints);
      example.rows = rows;
      example.weights = example.weights.map((weight, at) => (chances[at] === 0 ? 0 : weight));
    }
    for (const [fold, weights] of fits.entries())
      Object.assign(weights, stage(examples.filter((example) => example.fold !== fold)));
  }
  return fits;
}
