export const tokens = (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Markdown as plain text: without images, link targets, fences, emphasis marks or escapes. */
export const plainText = (markdown) =>
  markdown
    .replace(/!\[(?:\\.|[^\]\\])*\]\([^)]*\)/g, "")
    .replace(/(?<!\\)\[((?:\\.|[^\]\\])*)\]\([^)]*\)/g, "$1")
    .replace(/^[ >]*```.*$/gm, "")
    .replaceAll("<br>", " ")
    .replace(/\\([^\w\s]|_)|\*+|~~|`|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, "$1");

function overlap(found, wanted) {
  const left = new Map();
  for (const item of wanted) left.set(item, (left.get(item) ?? 0) + 1);
  return found.filter((item) => left.get(item) > 0 && left.set(item, left.get(item) - 1)).length;
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function shingles(text) {
  const words = tokens(text);
  return words.slice(0, Math.max(1, words.length - 3)).map((_, at) => words.slice(at, at + 4).join(" "));
}

/** Each takes `[page, text]` pairs and gives the set's F1, as the set's authors define it. */
export const METRICS = {
  wcxb: (results) =>
    mean(
      results.map(([page, text]) => {
        const [found, wanted] = [text, page.text ?? ""].map((each) => tokens(each.toLowerCase()));
        return wanted.length === 0
          ? Number(found.length === 0)
          : (2 * overlap(found, wanted)) / (found.length + wanted.length);
      }),
    ),

  articles(results) {
    const precisions = [];
    const recalls = [];
    for (const [page, text] of results) {
      const [found, wanted] = [text, page.text].map(shingles);
      const shared = overlap(found, wanted);
      if (found.length > 0) precisions.push(shared / found.length);
      if (wanted.length > 0) recalls.push(shared / wanted.length);
    }
    const [precision, recall] = [precisions, recalls].map(mean);
    return (2 * precision * recall) / (precision + recall || 1);
  },

  snippets(results) {
    let right = 0;
    let wrong = 0;
    for (const [page, text] of results) {
      const flat = text.replace(/\s+/g, " ");
      const count = (snippets) => snippets.filter((snippet) => flat.includes(snippet.replace(/\s+/g, " "))).length;
      right += count(page.with);
      wrong += page.with.length - count(page.with) + count(page.without);
    }
    return (2 * right) / (2 * right + wrong || 1);
  },
};

/** The wcxb scores of each type of page, as one line. */
export function scoresByType(results) {
  const types = [...new Set(results.map(([page]) => page.type))].sort();
  return types
    .map((type) => {
      const some = results.filter(([page]) => page.type === type);
      return `${type} ${METRICS.wcxb(some).toFixed(3)} (${some.length})`;
    })
    .join(", ");
}
