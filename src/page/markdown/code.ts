import { countsUp } from "../content/code-lines";
import { type Block, type Box, IN, INSERTED, type Outline, STRIKE } from "../content/outline";
import { fenceFor } from "./inline";

const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush: ?|sourceCode )([\w+#-]{1,30})/;
/** Languages that pages also name by a bare class, as in `<pre class="mermaid">`. */
const BARE_LANGUAGE =
  /(?:^|\s)(mermaid|plantuml|graphviz|bash|shell|python|ruby|perl|php|java|javascript|typescript|json|yaml|xml|html|css|sql|rust|cpp|csharp|haskell)(?:\s|$)/;
/** Short names mean other things too, so they count only beside the highlighter's own class, as in `highlight js`. */
const SHORT_LANGUAGE =
  /(?:^|\s)(c|cs|go|js|jsx|jscript|ts|tsx|py|rb|sh|zsh|ps|powershell|console|diff|ini|toml|yml|md|markdown|lua|r|scss|less|swift|kotlin|scala|dart|objc|vb|vue|nginx|dockerfile|makefile)(?:\s|$)/;
const HIGHLIGHTER_CLASS = /(?:^|\s)(?:\w*highlight(?:er)?|hljs)(?:\s|$)/;
const NO_LANGUAGE = /^(default|none|text|plain|plaintext|nohighlight|undefined|wrap|wrapper|container)$/;
const GUTTER_CLASS = /gutter|line-?(?:no|num)/i;
/** Besides the code, a highlighter's wrapper holds at most a title, a badge, a button and line numbers. */
const MOST_EXTRAS = 4;
const LONGEST_BADGE = 20;
/** A diff takes memory for each line. */
const LONGEST_DIFF = 200_000;

/** The `pre` and the wrappers around it, from the inside out. */
function wrappersOf(pre: Box): Box[] {
  const wrappers = [pre];
  for (let box = pre.parent; box && wrappers.length < 9; box = box.parent) {
    if (wrappers.length >= 3 && box.end - box.first > pre.end - pre.first + MOST_EXTRAS) break;
    wrappers.push(box);
  }
  return wrappers;
}

/** The language that a highlighter noted on the code, on its `pre` or on a wrapper. */
function languageOf(pre: Box): string {
  const names = [pre.attributes.codeClass ?? ""];
  for (const { attributes } of wrappersOf(pre)) {
    names.push(attributes.language ? `language-${attributes.language}` : (attributes.class ?? ""));
  }
  for (const name of names) {
    const language = LANGUAGE_CLASS.exec(name)?.[1]?.toLowerCase();
    if (language) return NO_LANGUAGE.test(language) ? "" : language;
  }
  const highlighters = names.filter((name) => HIGHLIGHTER_CLASS.test(name)).join(" ");
  return (
    (BARE_LANGUAGE.exec(`${names[0]} ${names[1]} ${highlighters}`) ?? SHORT_LANGUAGE.exec(highlighters))?.[1] ?? ""
  );
}

/** Whether the table around a listing holds no more than it, one block beside it, and a title. */
function isAloneInTable(pre: Box): boolean {
  let table = pre.parent;
  while (table && table.name !== "table") table = table.parent;
  return table !== null && pre.first - table.first <= 2;
}

/** Line numbers beside the code. A listing of numbers that the code printed has no such class, and no cell of its own. */
function isGutter({ box, text }: Block, pre: Box): boolean {
  if (!countsUp(text)) return false;
  const isBeside = (box.within & pre.within & IN.cell) !== 0 && box.within & IN.pre && box.end <= pre.first;
  const hasSeveral = /\d\s+\d/.test(text);
  return (
    Boolean(isBeside && hasSeveral && isAloneInTable(pre)) ||
    [box, box.parent].some((each) => GUTTER_CLASS.test(each?.attributes.class ?? ""))
  );
}

/** Whether a box is a toolbar beside the listing, and not a wrapper with such a name around it. */
const isBarBeside = ({ attributes, first, end }: Box, pre: Box): boolean =>
  (end <= pre.first || first >= pre.end) && /toolbar/i.test(`${attributes.role} ${attributes.class}`);

/** A badge that names the language, a button such as "Copy", or both. A file's name in a toolbar is the code's title. */
function isToolbar({ box, text, size, controlSize }: Block, pre: Box): boolean {
  if (box.name === "p" || box.within & (IN.pre | IN.heading) || size === 0) return false;
  if (size === controlSize) return true;
  if (isBarBeside(box, pre) || isBarBeside(box.parent ?? box, pre)) return size < LONGEST_BADGE && !/[./]/.test(text);
  const language = languageOf(pre);
  return size - controlSize === language.length && text.toLowerCase().includes(language);
}

/** Whether a box is a whole listing of code. */
export const isListing = ({ within, parent }: Box): boolean => (within & IN.pre) !== 0 && !(parent!.within & IN.pre);

/** The caption of a figure that holds only the listing. */
const isCaption = ({ box }: Block, pre: Box): boolean =>
  box.name === "figcaption" && wrappersOf(pre).includes(box.parent!) && !(box.within & (IN.dropped | IN.hidden));

/** Takes what a highlighter put around a listing out of `chosen`. Where `mayAdd`, its caption is added. */
export function settleListing(pre: Box, { blocks }: Outline, chosen: Uint8Array, mayAdd: boolean): void {
  const { first, end } = wrappersOf(pre).findLast((box) => box.end - box.first <= pre.end - pre.first + MOST_EXTRAS)!;
  for (const side of [blocks.slice(first, pre.first).reverse(), blocks.slice(pre.end, end)]) {
    for (const [distance, block] of side.entries()) {
      if ((distance === 0 && isGutter(block, pre)) || isToolbar(block, pre)) chosen[block.index] = 0;
      else if (distance === 0 && mayAdd && isCaption(block, pre)) chosen[block.index] = 1;
      else if (!isBarBeside(block.box, pre)) break;
    }
  }
}

/** The code as a unified diff, or null where its lines already have their signs. */
function asDiff(blocks: Block[]): string | null {
  const lines = [{ before: "", after: "", changes: 0 }];
  for (const { text, style, image } of blocks.flatMap(({ runs }) => runs)) {
    for (const [at, piece] of (image === null ? text : "").split(/\r\n?|\n/).entries()) {
      if (at > 0) lines.push({ before: "", after: "", changes: 0 });
      const line = lines.at(-1)!;
      if (!(style & INSERTED)) line.before += piece;
      if (!(style & STRIKE)) line.after += piece;
      if (piece !== "") line.changes |= style & (INSERTED | STRIKE);
    }
  }
  if (lines.every(({ before, after, changes }) => !changes || /^[-+]/.test(before || after))) return null;
  return lines
    .flatMap(({ before, after, changes }) => {
      if (!changes) return before.trim() === "" ? "" : ` ${before}`;
      const [wasThere, isThere] = [changes & STRIKE || before.trim(), changes & INSERTED || after.trim()];
      return [...(wasThere ? [`-${before}`] : []), ...(isThere ? [`+${after}`] : [])];
    })
    .join("\n");
}

export function fenced(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** Code with plain spaces and line feeds, and with no blank lines at its ends. */
export function tidyCode(written: string): string {
  const text = /[\r\u00a0]/.test(written) ? written.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ") : written;
  return text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1).trimEnd();
}

export function codeBlock(pre: Box, blocks: Block[]): string {
  const diff = blocks.some(({ styles, text }) => styles & (INSERTED | STRIKE) && text.length < LONGEST_DIFF)
    ? asDiff(blocks)
    : null;
  const code = tidyCode(diff ?? blocks.map(({ text }) => text).join(""));
  return code && fenced(code, diff === null ? languageOf(pre) : "diff");
}
