import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pageAnchors, pageMarkdown } from "../../../src/analysis/repeated-blocks";
import { chunksOf } from "../../../src/export/chunks";
import { markdownAt } from "../../../src/export/chunks/sections";
import { withoutLinkTargets } from "../../../src/export/link-targets";
import { readDecoded } from "../../../src/page/read";

const url = "https://docs.test/guide";
const TEXT = "<p>Some words that explain this part of the guide to its reader.</p>";

async function pageOf(body) {
  const read = await readDecoded(
    url,
    `<title>Guide</title><nav id="menu"><a href="/">Home</a></nav><main>${body}</main>`,
    {},
  );
  const page = { url, ...read };
  return { url, title: "Guide", content: pageMarkdown(page, null), anchors: pageAnchors(page, null) };
}

describe("a heading's anchor", () => {
  test.each([
    ["its own id", '<section id="outer"><h2 id="setup">Setup</h2>', "#setup"],
    ["an id inside it", '<h2><span class="mw-headline" id="setup">Setup</span></h2>', "#setup"],
    ["a named anchor before it", '<a name="setup"></a><h2>Setup</h2>', "#setup"],
    ["the section that it opens", '<div id="setup"><div class="titlepage"><div><h2>Setup</h2></div></div>', "#setup"],
    [
      "the id that its permalink names",
      '<section id="setup"><span id="index-3"></span><h2>Setup<a href="#setup">¶</a></h2>',
      "#setup",
    ],
    ["an id that needs encoding", '<h2 id="größe 1%">Setup</h2>', "#gr%C3%B6%C3%9Fe%201%25"],
    ["not an id that text comes after", '<p id="note">A note of some length.</p><h2>Setup</h2>', "#top"],
    ["not an id that an earlier heading has", '<h2 id="top">Setup</h2>', "#top"],
    ["not that of an earlier heading with the same text", `<h2>Setup</h2>${TEXT}<h2 id="again">Setup</h2>`, "#top"],
  ])("is %s", async (_, heading, fragment) => {
    const chunks = chunksOf(await pageOf(`<h1 id="top">Guide</h1>${TEXT}${heading}${TEXT}`));
    expect(chunks[1]).toMatchObject({ url: url + fragment, page: url, headings: ["Guide", "Setup"] });
  });

  test("leads to its section with those below it, and a term's to its definition", async () => {
    const { content, anchors } = await pageOf(`<h1>Guide</h1>${TEXT}<h2 id="a">A</h2><p>First.</p><h3 id="b">B</h3>
      <dl><dt id="open">open</dt><dd>Opens it.</dd><dt id="shut">shut</dt><dd>Shuts it.</dd></dl><h2>C</h2>${TEXT}`);
    expect(markdownAt(content, anchors, "a")).toBe(
      "## A\n\nFirst.\n\n### B\n\n**open**\n\nOpens it.\n\n**shut**\n\nShuts it.",
    );
    expect(markdownAt(content, anchors, "open")).toBe("**open**\n\nOpens it.");
    expect(markdownAt(content, anchors, "shut")).toBe("**shut**\n\nShuts it.");
    expect(markdownAt(content, anchors, "menu")).toBeNull();
  });
});

test("a bare heading opens its subheading's chunk, a comment in code is no heading, and a PDF cites its page", () => {
  const content = "# Guide\n\n## Install\n\n```sh\n# not a heading\n\nnpm i\n```\n\n## Use\n\nRun it.";
  const anchors = [
    { line: 0, name: "page=1" },
    { line: 8, name: "page=2" },
  ];
  expect(chunksOf({ url, title: null, content, anchors }).map(({ url, headings }) => [url, headings])).toEqual([
    [`${url}#page=1`, ["Guide", "Install"]],
    [`${url}#page=2`, ["Guide", "Use"]],
  ]);
});

const word = fc.constantFrom("river", "stone", "garden.", "window", "日本語。", "paper", "42", "signal!", "`x`");
const words = (most) => fc.array(word, { minLength: 1, maxLength: most, size: "max" }).map((list) => list.join(" "));
const some = (item, most) => fc.array(item, { minLength: 1, maxLength: most, size: "max" });
const block = fc.oneof(
  words(200),
  fc.tuple(fc.integer({ min: 1, max: 4 }), words(4)).map(([level, text]) => `${"#".repeat(level)} ${text}`),
  some(fc.oneof(words(8), fc.constant(""), fc.constant("# note")), 30).map(
    (lines) => `\`\`\`sh\n${lines.join("\n")}\n\`\`\``,
  ),
  some(words(6), 5).map((lines) => `- item\n\n  \`\`\`\n  ${lines.join("\n\n  ")}\n  \`\`\``),
  some(words(60), 12).map((cells) => `| A | B |\n| --- | --- |\n${cells.map((cell) => `| ${cell} | 1 |`).join("\n")}`),
);

test("chunks add up to the page, keep to their size, and cut no code block and no table row", () => {
  const property = fc.property(some(block, 15), fc.integer({ min: 32, max: 300 }), (blocks, tokens) => {
    const content = blocks.join("\n\n");
    const chunks = chunksOf({ url, title: null, content }, { tokens });
    const squeezed = (text) => text.replace(/\s/g, "");
    expect(squeezed(chunks.map(({ markdown }) => markdown).join(""))).toBe(squeezed(content));
    for (const chunk of chunks) {
      const lines = chunk.markdown.split("\n");
      expect(lines.filter((line) => line.includes("```")).length % 2).toBe(0);
      for (const line of lines.filter((line) => line.includes("|"))) expect(line).toMatch(/^\|.*\|$/);
      if (chunk.tokens > tokens) expect(chunk.markdown).toMatch(/^\s*```[^`]*(`x`[^`]*)*```$|^\|.*\|$/);
    }
  });
  fc.assert(property, { seed: 20, numRuns: 150 });
});

test("a paragraph that is added to a long section changes the hashes of few other chunks", () => {
  const paragraph = (n) => `Paragraph ${n} says ${"that the river runs past the garden ".repeat(2 + (n % 5))}today.`;
  const hashesOf = (blocks) =>
    chunksOf({ url, title: null, content: blocks.join("\n\n") }, { tokens: 200 }).map(({ hash }) => hash);
  const blocks = ["# Long", ...Array.from({ length: 200 }, (_, n) => paragraph(n))];
  const before = hashesOf(blocks);
  expect(before.length).toBeGreaterThan(30);
  const lost = Array.from({ length: 40 }, (_, n) => {
    const after = hashesOf(blocks.toSpliced(1 + n * 5, 0, paragraph(1000 + n)));
    return before.filter((hash) => !after.includes(hash)).length;
  });
  expect(Math.max(...lost)).toBeLessThanOrEqual(3);
});

test.each([
  ["See [the guide](https://a.test/x_(y)) and ![a map](<m 1.png>).", "See the guide and a map."],
  ["[![Build](b.svg)](https://ci.test) \\[not](one) `[nor](this)`", "Build \\[not](one) `[nor](this)`"],
  [
    "- [x] Read [it](/a)[^1]\n\n```\n[kept](as is)\n[a](b)\n```",
    "- [x] Read it[^1]\n\n```\n[kept](as is)\n[a](b)\n```",
  ],
])("link targets are left out of %j", (markdown, text) => {
  expect(withoutLinkTargets(markdown).text).toBe(text);
});
