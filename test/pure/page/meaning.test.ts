import { describe, expect, it } from "vitest";
import { markdownToText } from "../../../src/export/markdown-to-text";
import { markdown, prose, read, S } from "../../support/page";

const writes = (cases: string[][]) =>
  it.each(cases)("%s", async (_, html, expected) => expect(await markdown(html!, { mainOnly: false })).toBe(expected));
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;
const math = (tex: string) => `$\`${tex}\`$`;
const MATHJAX = '<script src="/mathjax/tex-chtml.js"></script>';

describe("formulas", () => {
  const half = "<mfrac><mn>1</mn><mn>2</mn></mfrac>";
  writes([
    ["MathML", "<p>Add <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>.", `Add ${math("\\frac{3}{4}")}.`],
    [
      "MathML beside a drawing, at the start of an item",
      `<ul><li><mjx-container><svg><g/></svg><mjx-assistive-mml><math><msup><mn>2</mn><mi>n</mi></msup><mo>+</mo>${half}</math></mjx-assistive-mml></mjx-container> steps</ul>`,
      `- ${math("2^{n} + \\frac{1}{2}")} steps`,
    ],
    [
      "MathML on its own line",
      `<p>So<math display=block>${half}</math>holds`,
      `So\n\n${fence("math", "\\frac{1}{2}")}\n\nholds`,
    ],
    ["MathML with a limit", "<p><math><munder><mo>∑</mo><mi>i</mi></munder></math>", math("\\sum_{i}")],
    ["MathML that is malformed", "<p><math><mfrac><mn>3</mn><mn>4</mn><mn>5</mn></mfrac></math>", "3 4 5"],
    [
      "MathML with a picture of itself",
      '<p>So <span class=mathml style="display:none"><math alttext="x^2"><mi>x</mi></math></span><img src=/x.svg alt="x^2">.',
      `So ${math("x^2")}.`,
    ],
    [
      "a script",
      '<p>It is <span class=MathJax_Preview>v2</span><script type="math/tex">v^2 < c</script> here<script>go()</script>.',
      `It is ${math("v^2 < c")} here.`,
    ],
    ["a script on its own line", '<script type="math/tex; mode=display">a\n= b</script>', fence("math", "a\n= b")],
    [
      "TeX in the text",
      `${MATHJAX}<p>The mean \\(\\frac{1}{n} \\sum_{i} x_{i}\\) of \\(x\\), *not* $5 or $6.`,
      `The mean ${math("\\frac{1}{n} \\sum_{i} x_{i}")} of ${math("x")}, \\*not\\* $5 or $6.`,
    ],
    [
      "TeX on its own line",
      `${MATHJAX}<p>\\[a_1 \\\\[2pt] b\\]<p>$$c_1$$<p>\\begin{align}d\\end{align}`,
      ["a_1 \\\\[2pt] b", "c_1", "\\begin{align}d\\end{align}"].map((tex) => fence("math", tex)).join("\n\n"),
    ],
    [
      "dollar signs that the page declares",
      `<script>MathJax = { tex: { inlineMath: [['$', '$']] } }</script><p>Let $a_*$ cost $5 or $6.`,
      `Let ${math("a_*")} cost $5 or $6.`,
    ],
    ["brackets on a page that typesets nothing", "<p>Match \\(a\\) or $$ and $$", "Match \\\\(a\\\\) or $$ and $$"],
    ["TeX in code", `${MATHJAX}<p><code>\\(x\\)</code>`, "`\\(x\\)`"],
    [
      "indices",
      "<p>1011<sub>2</sub>, x<sub>max</sub>, 2<sup>n+1</sup>, a<sub>i,j</sub>",
      "1011_2, x_max, 2^(n+1), a\\_(i,j)",
    ],
    [
      "raised text that is no power",
      "<p>Acme<sup>®</sup> 2<sup>nd</sup> <sub>small print</sub>",
      "Acme® 2nd small print",
    ],
  ]);
});

describe("tabs", () => {
  const both = "**Oak**\n\nHard\n\n**Larch**\n\nNot supported";
  const radio = (id: string, rest = "") => `<input type=radio name=g id=${id} ${rest}>`;
  const panels = "<div role=tabpanel>Hard</div><div role=tabpanel hidden>Not supported</div>";
  writes([
    ["in order", `<ul role=tablist><li role=tab>Oak<li role=tab>Larch</ul><div>${panels}</div>`, both],
    [
      "by id, in another order",
      `<div role=tablist><button role=tab id=b>Larch</button><button role=tab aria-controls=a>Oak</button></div>
      <div id=a>Hard</div><div role=tabpanel aria-labelledby=b hidden>Not supported</div>`,
      both,
    ],
    [
      "inside tabs",
      `<div role=tablist><span role=tab>Wood</span><span role=tab>Steel</span></div>
      <div role=tabpanel><div role=tablist><a role=tab>Oak</a><a role=tab>Larch</a></div>${panels}</div><div role=tabpanel>Rusts</div>`,
      `**Wood**\n\n${both}\n\n**Steel**\n\nRusts`,
    ],
    [
      "of which only the selected one was sent",
      "<ul role=tablist><li role=tab>Oak<li role=tab aria-selected=true>Larch</ul><div role=tabpanel>Soft</div>",
      "- Oak\n\n**Larch**\n\nSoft",
    ],
    [
      "of radio buttons",
      `${radio("a")}${radio("b")}<div><label for=a>Oak</label><label for=b>Larch</label></div><div><div>Hard</div><div>Not supported</div></div><p>End`,
      `${both}\n\nEnd`,
    ],
    [
      "of radio buttons, each before its panel",
      `<div>${radio("a")}<label for=a>Oak</label><div>Hard</div>${radio("b")}<label for=b>Larch</label><div>Not supported</div></div>`,
      both,
    ],
    [
      "but not a choice of sizes",
      `<div>${radio("a", "value=s")}<label for=a>S</label> ${radio("b", "value=m")}<label for=b>M</label></div><div><p>€5<p>In stock</div>`,
      "S M\n\n€5\n\nIn stock",
    ],
  ]);
});

describe("accordions", () => {
  writes([
    [
      "with headings",
      "<h3><button aria-expanded=false aria-controls=a>Delivery</button></h3><div id=a hidden>Two days.</div>",
      "### Delivery\n\nTwo days.",
    ],
    [
      "without ids",
      "<h3><button aria-expanded aria-controls>How long?</button></h3><div hidden>Two days.</div>",
      "### How long?\n\nTwo days.",
    ],
    [
      "with bare buttons",
      "<button aria-expanded=false aria-controls=a>How long?</button><div id=a hidden>Two days.</div>",
      "**How long?**\n\nTwo days.",
    ],
    [
      "but not a menu",
      "<button aria-expanded=false aria-controls=a>Share</button><div id=a hidden>Mail</div>",
      "Share",
    ],
  ]);
});

describe("callouts", () => {
  writes([
    [
      "with a title",
      '<div class="admonition danger"><p class="admonition-title">Data loss</p><p>Back up.<pre>dump</pre></div><p>Next',
      "> **Danger: Data loss**\n>\n> Back up.\n>\n> ```\n> dump\n> ```\n\nNext",
    ],
    [
      "whose title is their kind",
      '<div class="tip custom-block"><p class=custom-block-title>TIP<p>Rest.</div>',
      "> **TIP**\n>\n> Rest.",
    ],
    ["as an aside", '<aside class="doc-aside--caution" aria-label="Caution">Hot.</aside>', "> **Caution**\n>\n> Hot."],
    ["by role", "<div role=note>Read on.</div>", "> **Note**\n>\n> Read on."],
    ["that name their kind", '<div class="alert alert-warning"><b>Warning:</b> hot.</div>', "> **Warning:** hot."],
    [
      "that name another kind than their colour's",
      '<div class="alert alert-success"><b>Tip</b><p>Rest.</div>',
      "> **Tip**\n>\n> Rest.",
    ],
    [
      "with blank lines in code",
      "<div class=note><pre>a\n\n\nb</pre></div>",
      "> **Note**\n>\n> ```\n> a\n>\n>\n> b\n> ```",
    ],
    ["that fold", "<details class=note><summary>Why</summary><p>Because.</details>", "> **Note: Why**\n>\n> Because."],
    [
      "laid out by a table",
      "<div class=note><table><tr><td rowspan=2><img src=/i.png alt=[Note]><th>Note<tr><td><p>Read on.</table></div>",
      "> **Note**\n>\n> Read on.",
    ],
    [
      "but not other boxes",
      '<div class=product-info>a</div><div class="info">b</div><p class=text-danger>c</p>',
      "a\n\nb\n\nc",
    ],
  ]);
});

describe("footnotes", () => {
  writes([
    [
      "in a list",
      `<p>Salt<sup><a href=#fn1>1</a></sup> and again<a href=#fn1><sup>[1]</sup></a>.
      <footer role=doc-endnotes><ol><li id=fn1><p>Sea salt. <a href=#r1>↩︎</a> <a href=#r2>↩︎<sup>2</sup></a><p>See <a href=#x>below</a>.</ol></footer>`,
      `Salt[^1] and again[^1].\n\n[^1]: Sea salt.\n\n    See [below](${S}/d/page#x).`,
    ],
    [
      "that repeat their number",
      "<p>Salt <a role=doc-noteref href=#n>[a]</a></p><aside id=n><span>[<a href=#r>a</a>]</span><p>Sea salt.</aside>",
      "Salt [^a]\n\n[^a]: Sea salt.",
    ],
    [
      "in a definition list",
      "<p>Salt<sup><a href=#n>1</a></sup><dl><dt id=n>1<dd>Sea salt.</dl>",
      "Salt[^1]\n\n[^1]: Sea salt.",
    ],
    ["whose note is missing", "<p>Salt<sup><a href=#n>1</a></sup>", `Salt[1](${S}/d/page#n)`],
  ]);
});

describe("code", () => {
  const code = "if a:\n    b()";
  const row = `<tr><td><pre><span>1</span>\n<span>2</span></pre><td><pre><code>${code}</code></pre>`;
  writes([
    ["beside a column of numbers", `<div class=language-py><table>${row}</table></div>`, fence("py", code)],
    ["under a title row", `<table><tr><th colspan=2>app.py${row}</table>`, `app.py\n\n${fence("", code)}`],
    [
      "with a number on each line",
      '<pre><span class=line><span class=ln>1</span>a\n</span><span style="user-select:none">2</span><span class=mi>42</span></pre>',
      fence("", "a\n42"),
    ],
    [
      "and the numbers that it prints",
      "<div><pre>seq 2\n#</pre><pre>1\n2</pre></div>",
      `${fence("", "seq 2\n#")}\n\n${fence("", "1\n2")}`,
    ],
    [
      "with a badge, numbers and changed lines",
      `<div class=language-js><button>Copy</button><span class=lang>js</span><pre><code><span class=line>go(</span>
<span class="line diff remove"><span>  1</span></span>
<span class="line diff add">  2</span></code></pre><div class=line-numbers-wrapper>1<br>2<br>3<br></div></div>`,
      fence("diff", " go(\n-  1\n+  2"),
    ],
    [
      "with a changed word",
      "<pre><code>port = <del>80</del><ins>443</ins></code></pre>",
      fence("diff", "-port = 80\n+port = 443"),
    ],
    ["whose lines end in CR", "<pre>a\r<span class='diff add'>b</span></pre>", fence("diff", " a\n+b")],
    ["that is a diff already", "<pre class=language-diff><del>-a\n</del><ins>+b</ins></pre>", fence("diff", "-a\n+b")],
    [
      "whose lines have classes",
      '<pre><code class="language-sh"><span class="line">ls</span></code></pre>',
      fence("sh", "ls"),
    ],
    [
      "of a diagram",
      "<pre class=mermaid>graph TD\n  A</pre><div class=mermaid>pie\n  B</div>",
      `${fence("mermaid", "graph TD\n  A")}\n\n${fence("mermaid", "pie\n  B")}`,
    ],
  ]);
});

describe("inline marks", () => {
  writes([
    ["an old price between letters", "<p>Was<del>$20</del>15", "Was ~~$20~~ 15"],
    [
      "an old price struck out by CSS",
      '<p><span style="text-decoration: line-through">20</span> <i class=line-through>18</i> 15',
      "~~20~~ *~~18~~* 15",
    ],
    ["a quotation", "<p>She said <q>no</q>.", "She said “no”."],
  ]);
});

describe("lists", () => {
  writes([
    [
      "of tasks",
      '<ul><li><input type="checkbox" checked disabled> Streaming<li><p><label><input type=checkbox></label> Sync<li>a <input type=checkbox></ul>',
      "- [x] Streaming\n- [ ] Sync\n- a",
    ],
    [
      "of filters, which are no tasks",
      "<ul><li><label><input type=checkbox><span>Oak</span></label><li><input type=checkbox name=wood> Larch<li><a href=/ash><span role=checkbox></span>Ash</a></ul>",
      `- Oak\n- Larch\n- [Ash](${S}/ash)`,
    ],
    [
      "of tasks that cannot be clicked, though they are in labels",
      "<ul><li><label><input type=checkbox disabled checked> Moor</label></ul>",
      "- [x] Moor",
    ],
    ["in letters", '<ol type="a"><li>One<li>Two</ol>', "- (a) One\n- (b) Two"],
    [
      "in Roman numerals",
      '<ol start=4 style="list-style-type: upper-roman"><li>Four<li value=9>Nine</ol>',
      "- (IV) Four\n- (IX) Nine",
    ],
    ["that count down", "<ol reversed><li>Silver<li>Gold</ol>", "2. Silver\n1. Gold"],
  ]);
});

describe("what has no text", () => {
  const table = (...cells: string[]) =>
    `<table><tr><th>Plan<th>Sync${cells.map((cell) => `<tr><td>A<td>${cell}`).join("")}</table>`;
  const rows = (...cells: string[]) =>
    ["| Plan | Sync |", "| --- | --- |", ...cells.map((cell) => `| A | ${cell} |`)].join("\n");
  writes([
    [
      "an icon in a cell",
      table(
        '<svg aria-hidden="true"></svg><span class="sr-only">Not included</span>',
        "<svg><title>Included</title></svg>",
        "<div><i aria-label=Soon></i></div>",
        "<i class='fa fa-check'></i>",
        "<a href=/f title=Get><svg></svg></a>",
      ),
      rows("Not included", "Included", "Soon", "✓", `[Get](${S}/f)`),
    ],
    [
      "an icon beside a cell's text",
      table("<i title=Help></i><span class=sr-only>Size</span> 5", "<span hidden>007</span>"),
      rows("5", ""),
    ],
    [
      "a picture without an address",
      '<img src="data:image/png;base64,AA" alt="The broker"><img src="data:," alt="">',
      "![The broker]()",
    ],
    [
      "a lazy picture's placeholder",
      '<div><img src="data:," alt=Map><noscript><img src=/map.png alt=Map></noscript></div>',
      `![Map](${S}/map.png)`,
    ],
    [
      "a frame",
      '<p>Watch it here:</p><iframe title="The launch" src="https://video.test/1"></iframe><iframe src=/t width=0></iframe>',
      "Watch it here:\n\n[The launch](https://video.test/1)",
    ],
    [
      "a player",
      "<video controls><source src=/a.mp4><source src=/a.webm>No video</video><video autoplay src=/b.mp4></video>",
      `[▶](${S}/a.mp4)`,
    ],
  ]);
});

it("keeps all of these in the main content of an article", async () => {
  const parts = [
    '<aside class="doc-aside--caution" aria-label="Caution"><p>The stove is hot.</p></aside>',
    "<h3><button aria-expanded=false aria-controls=a>How long?</button></h3><div id=a hidden><p>It takes two days.</p></div>",
    '<p>Watch it here:</p><iframe title="The launch" src="https://video.test/1"></iframe>',
    '<img src="data:image/png;base64,AA" alt="The broker"><p>Add salt to taste.<sup><a href=#fn1>1</a></sup></p>',
  ];
  const text = await markdown(`<nav><a href=/>Home</a></nav><main><article><h1>Harbour</h1>
    ${parts.map((part, at) => `<p>${prose(at)}</p>${part}`).join("")}<p>${prose(9)}</p>
    <footer class="footnotes" role="doc-endnotes"><ol><li id=fn1>Sea salt.</ol></footer></article></main>`);
  for (const part of [
    "> The stove is hot.",
    "### How long?\n\nIt takes",
    "[The launch]",
    "![The broker]",
    "[^1]: Sea salt.",
  ])
    expect(text).toContain(part);
});

it("reads a word with soft hyphens as one word", async () => {
  const { document, content } = await read("<p>Boots&shy;anlege&shy;steg");
  expect([document.wordCount, content.blocks]).toEqual([1, ["Bootsanlegesteg"]]);
});

it("gives tasks, footnotes and formulas as plain text", () => {
  expect(markdownToText("- [x] [Salt](/a)[^1] $`a_1`$\n\n[^1]: Sea *salt*")).toBe(
    "- [x] Salt[1] $a_1$\n\n[1]: Sea salt",
  );
});
