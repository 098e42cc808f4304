import { tokens } from "../metrics.mjs";

const GRAM = 3;
const words = (text) => tokens(text.toLowerCase());

/** The stretches that a page and its truth share, longest first, as `[in page, in truth, length]`. */
function sharedStretches(page, truth) {
  const starts = new Map();
  const gram = (all, at) => all.slice(at, at + GRAM).join(" ");
  for (let at = 0; at + GRAM <= truth.length; at++) {
    const known = starts.get(gram(truth, at));
    if (!known) starts.set(gram(truth, at), [at]);
    else if (known.length < 40) known.push(at);
  }
  const stretches = [];
  for (let at = 0; at + GRAM <= page.length; at++) {
    for (const from of starts.get(gram(page, at)) ?? []) {
      if (at > 0 && page[at - 1] === truth[from - 1]) continue;
      let length = GRAM;
      while (at + length < page.length && page[at + length] === truth[from + length]) length++;
      stretches.push([at, from, length]);
    }
  }
  return stretches.sort((a, b) => b[2] - a[2]);
}

/** For each text, the share of its words that the truth has. A word of the truth is used once. */
export function alignedLabels(texts, truthText) {
  const pieces = texts.map(words);
  const lines = truthText.split("\n").map(words);
  const page = pieces.flat();
  const truth = lines.flat();
  const found = new Uint8Array(page.length);
  const used = new Uint8Array(truth.length);
  for (const [at, from, length] of sharedStretches(page, truth)) {
    for (let step = 0; step < length; step++) {
      if (!found[at + step] && !used[from + step]) found[at + step] = used[from + step] = 1;
    }
  }
  const sharesOf = (groups, marks) => {
    let at = 0;
    return groups.map(({ length }) => {
      at += length;
      return marks.subarray(at - length, at).reduce((sum, mark) => sum + mark, 0) / (length || 1);
    });
  };
  const labels = sharesOf(pieces, found);
  // A line too short for a stretch goes to the equal text that is nearest to other content.
  const keys = pieces.map((piece) => (piece.length < GRAM ? piece.join(" ") : ""));
  const support = (at) => labels.slice(Math.max(0, at - 4), at + 5).reduce((sum, label) => sum + label, 0);
  sharesOf(lines, used).forEach((share, line) => {
    const key = lines[line].join(" ");
    if (share > 0 || key === "") return;
    const equal = keys.flatMap((other, at) => (other === key && labels[at] === 0 ? [at] : []));
    if (equal.length > 0) labels[equal.reduce((best, at) => (support(at) > support(best) ? at : best))] = 1;
  });
  // A truth that is empty, or mostly not in the HTML, would teach that the page's real text is furniture.
  const isUsable = used.reduce((sum, mark) => sum + mark, 0) > truth.length / 3;
  // A page's score cannot fall below 0, so a long page with a short truth must not outweigh many others.
  const scale = Math.max(truth.length, page.length / 4) + 100;
  const weights = pieces.map(({ length }) => (isUsable && length > 0 ? Math.min(0.5, (length + 4) / scale) : 0));
  return { labels, weights };
}

/** Snippets label only the texts that hold them. Long texts between two wanted ones count as wanted, and all beyond an outer unwanted one as unwanted, both weakly. */
export function snippetLabels(texts, page) {
  const flat = texts.map((text) => text.replace(/\s+/g, " "));
  const labels = texts.map(() => 0);
  const weights = texts.map(() => 0);
  for (const [label, snippets] of [page.without, page.with].entries()) {
    for (const snippet of snippets) {
      const holders = flat.flatMap((text, at) => (text.includes(snippet.replace(/\s+/g, " ")) ? [at] : []));
      const longest = holders.reduce((best, at) => (flat[at].length > flat[best].length ? at : best), holders[0]);
      for (const at of label ? holders.filter((one) => one === longest) : holders) {
        labels[at] = label;
        weights[at] = label ? 0.15 : 0.15 / Math.sqrt(holders.length);
      }
    }
  }
  const [first, last] = [labels.indexOf(1), labels.lastIndexOf(1)];
  const isUnwanted = (at) => weights[at] > 0 && labels[at] === 0;
  const before = texts.findLastIndex((_, at) => at < first && isUnwanted(at));
  const after = texts.findIndex((_, at) => at > last && isUnwanted(at));
  flat.forEach(({ length }, at) => {
    const isOutside = last >= 0 && (at < before || (after >= 0 && at > after));
    if (isOutside && weights[at] === 0) weights[at] = Math.min(0.02, length / 15_000);
  });
  for (let at = first + 1; at < last; at++) {
    if (weights[at] === 0 && flat[at].length > 100)
      [labels[at], weights[at]] = [1, Math.min(0.03, 0.3 / (last - first))];
  }
  return { labels, weights };
}
