import { describe, expect, it } from "vitest";
import { markdownToText } from "../../../src/export/markdown-to-text";
import { markdown, read } from "../../support/page";

const writes = (cases: string[][]) =>
  it.each(cases)("%s", async (_, html, expected) => expect(await markdown(html!, { mainOnly: false })).toBe(expected));

describe("thematic breaks", () => {
  writes([
    ["between paragraphs", "<p>One</p><hr><p>Two</p>", "One\n\n---\n\nTwo"],
    ["in bare text", "One<hr>Two", "One\n\n---\n\nTwo"],
    ["once, however nested or doubled", "<div><p>One<hr></div><hr><div><div><h2>Two", "One\n\n---\n\n## Two"],
    ["in a quotation", "<blockquote>One<hr>Two</blockquote>", "> One\n>\n> ---\n>\n> Two"],
    ["not at either end", "<hr><p>One</p><hr>", "One"],
    ["not when hidden", "<p>One</p><hr hidden><div hidden><hr></div><p>Two</p>", "One\n\nTwo"],
    ["not between the items of a list", "<ul><li>One<hr><li>Two</ul>", "- One\n- Two"],
    [
      "not before the footnotes",
      '<p>One<sup><a href="#n">1</a></sup></p><hr><ol><li id="n">Two</ol>',
      "One[^1]\n\n[^1]: Two",
    ],
  ]);

  it("leaves no dashes in plain text", async () => {
    expect(markdownToText(await markdown("<p>One</p><hr><p>Two</p>"))).toBe("One\n\nTwo");
  });
});

describe("code in a table with a row for each line", () => {
  const gist = (lines: string[], numbered = false) =>
    `<table class="highlight"><tbody>${lines
      .map(
        (line, at) => `
      <tr>
        <td class="blob-num js-line-number" data-line-number="${at + 1}">${numbered ? at + 1 : ""}</td>
        <td class="blob-code blob-code-inner">${line}</td>
      </tr>`,
      )
      .join("")}</tbody></table>`;
  const LINES = ["<span>def</span> f(a_, b):", "    <span>return</span> a_ * b", "\n", "", "7"];
  const FENCE = "```\ndef f(a_, b):\n    return a_ * b\n\n\n7\n```";

  writes([
    ["with empty cells for the numbers", `<p>Before</p>${gist(LINES)}<p>After</p>`, `Before\n\n${FENCE}\n\nAfter`],
    ["with the numbers written out", gist(LINES, true), FENCE],
    ["with a line break in each cell", gist(["a\n", "  b\n"]), "```\na\n  b\n```"],
    [
      "but not a table of numbered product codes",
      '<table><tr><th>No.<th>Code<tr><td class="num">1<td class="code">A1<tr><td class="num">2<td class="code">B2</table>',
      "| No. | Code |\n| --- | --- |\n| 1 | A1 |\n| 2 | B2 |",
    ],
    [
      "nor one whose numbers do not count its rows",
      '<table><tr><td class="num">33<td class="code">FR<tr><td class="num">49<td class="code">DE</table>',
      "| 33 | FR |\n| --- | --- |\n| 49 | DE |",
    ],
  ]);

  it("does not show a hidden line", async () => {
    const html = gist(["secret", "shown", "too"]).replace("<tr>", "<tr hidden>");
    const written = await markdown(html, { mainOnly: false });
    expect(written).toContain("shown");
    expect(written).not.toContain("secret");
  });

  it("is kept whole in the main content", async () => {
    const { content } = await read(`<main><h1>A gist</h1>${gist(LINES, true)}</main>`);
    expect(content.blocks).toEqual(["# A gist", FENCE]);
  });
});
