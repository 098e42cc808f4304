import markdownIt, { type Token } from "markdown-it";
import { parse as parseYaml } from "yaml";
import { escapeXml } from "../../../export/escape";
import { type Converted, type Converter, CUT_NOTE } from "./converter";
import { sourceText } from "./source-text";

/** A token takes about 200 bytes, and two characters can make one. */
const MOST_TOKENS = 100_000;
const LONGEST_PARAGRAPH = 100_000;
const FRONT_MATTER = /^\s*---[ \t]*\n([\w"'#][\s\S]{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** TeX between dollar signs. As in Pandoc, "$5 and $6" is none: no space is inside the signs, and no digit follows. */
const FORMULA = /\$\$([^$]{1,5000})\$\$|\$([^\s$](?:[^$`\n]{0,500}[^\s$\\])?)\$(?!\w)/y;

const parser = markdownIt({ html: true, linkify: true });
parser.inline.ruler.after("escape", "formula", (state, isSilent) => {
  FORMULA.lastIndex = state.pos;
  const [whole, display, inline] = FORMULA.exec(state.src) ?? [];
  if (!whole || state.pos + whole.length > state.posMax) return false;
  const attributes = `alttext="${escapeXml(display ?? inline!)}" display="${display ? "block" : "inline"}"`;
  if (!isSilent) state.push("html_inline", "", 0).content = `<math ${attributes}></math>`;
  state.pos += whole.length;
  return true;
});
// Otherwise the name of a file, such as README.md, would be a link to a host.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

class TooManyTokens extends Error {}

class BoundedTokens extends Array<Token> {
  override push(...tokens: Token[]): number {
    if (this.length >= MOST_TOKENS) throw new TooManyTokens();
    return super.push(...tokens);
  }
}

/** As `parser.render`, but only one paragraph's inline tokens are in memory at a time. */
function render(source: string): Pick<Converted, "html" | "cut"> {
  const [tokens, references] = [new BoundedTokens(), {}];
  const cut: string[] = [];
  try {
    parser.block.parse(source, parser, references, tokens);
  } catch (error) {
    if (!(error instanceof TooManyTokens)) throw error;
    cut.push(CUT_NOTE);
  }
  for (const token of tokens) {
    if (token.type !== "inline") continue;
    const { content } = token;
    token.type = "html_block";
    token.content = content.length > LONGEST_PARAGRAPH ? escapeXml(content) : parser.renderInline(content, references);
  }
  return { html: parser.renderer.render(tokens, parser.options, references), cut };
}

/** The values of YAML front matter, or null where the text between the rules is something else. */
function frontMatter(source: string): Record<string, unknown> | null {
  try {
    const values = parseYaml(source, { schema: "failsafe", logLevel: "error" });
    return typeof values === "object" && !Array.isArray(values) ? values : null;
  } catch {
    return null;
  }
}

export const convert: Converter = async (download) => {
  const source = await sourceText(download);
  if (!source) return null;
  const match = FRONT_MATTER.exec(source.text);
  const values = match && frontMatter(match[1]!);
  const value = (name: string): string | undefined => (typeof values?.[name] === "string" ? values[name] : undefined);
  const { html, cut } = render(values ? source.text.slice(match![0].length) : source.text);
  return {
    html,
    title: value("title"),
    description: value("description"),
    language: value("lang"),
    author: value("author"),
    cut: cut.length > 0 ? cut : source.cut,
  };
};
