import { describe, expect, it } from "vitest";
import { markdown, prose, S } from "../../support/page";

const writes = (cases: string[][]) =>
  it.each(cases)("%s", async (_, html, expected) => expect(await markdown(html!, { mainOnly: false })).toBe(expected));
const paragraphs = (from: number, count: number) =>
  Array.from({ length: count }, (_, at) => `<p>${prose(from + at)}</p>`).join("");
const MENU = Array.from({ length: 12 }, (_, at) => `<li><a href=/${at}>Menu ${at}</a>`).join("");

/** A page with enough of a template that the model has to judge it. */
const site = (content: string, type = "") =>
  `<title>Deck Jacket | Quay</title><meta name=description content="All for the quay.">
  ${type && `<meta property=og:type content=${type}>`}<div class=page><div class=top><div class=menu><ul>${MENU}</ul></div></div>
  <div class=wrap><div class=row><div class=col><div class=pad><div class=a><div class=b><div class=c>${content}</div></div></div></div></div></div></div>
  <div class=footer><div class=inner><p>© Quay. All rights reserved.</p></div></div></div>`;

describe("an aside", () => {
  const article = (aside: string) =>
    `<article><h1>Deck Jacket</h1>${paragraphs(0, 3)}${aside}${paragraphs(3, 3)}</article>`;
  describe.each([
    ["a bare page", (html: string) => html],
    ["a news site", (html: string) => site(html, "article")],
  ])("amid an article on %s", (_, page) => {
    it.each(["<aside>", '<aside class="my-4 border">'])("stays as %s", async (tag) => {
      const text = await markdown(page(article(`${tag}<p>A knot is one nautical mile an hour.</p></aside>`)));
      expect(text).toContain(`${prose(2)}\n\nA knot is one nautical mile an hour.\n\n${prose(3)}`);
    });

    it.each([
      "<aside><p>Unwanted: <a href=/more>ten more stories about the quay</a></p></aside>",
      "<aside class=newsletter><p>Unwanted letters come every week.</p></aside>",
      "<aside><p>Unwanted letters come every week.</p><button>Sign up</button></aside>",
      "<aside role=complementary><p>Unwanted words about the site.</p></aside>",
    ])("goes as %s", async (aside) => expect(await markdown(page(article(aside)))).not.toContain("Unwanted"));
  });
});

describe("elements that only CSS sets apart", () => {
  const spans = (...texts: string[]) => `<p>${texts.map((text) => `<span>${text}</span>`).join("")}`;
  writes([
    ["two prices", spans("$120", "$95"), "$120 $95"],
    ["two prices with the currency last", spans("120 €", "95 €"), "120 € 95 €"],
    ["two prices in parts", `<p><b><span>$</span>120</b><span><span>$</span>95</span>`, "**$120** $95"],
    ["badges", spans("$95 USD", "Sale", "Sold out"), "$95 USD Sale Sold out"],
    ["labels and values", spans("Weight", "12", "grams"), "Weight 12 grams"],
    ["a block by its style", '<p>one<span style="display: block">two</span>three', "one two three"],
    [
      "but not a formula and the comma after it",
      '<p>If <mjx-assistive-mml style="display:block"><math><mi>n</mi></math></mjx-assistive-mml>, then',
      "If $`n`$, then",
    ],
    ["but not the parts of one price", spans("$", "19", ".99") + spans("19", "€"), "$19.99\n\n19€"],
    ["nor the parts of a word", spans("T", "ide", "s") + spans("i", "Phone"), "Tides\n\niPhone"],
    ["nor code", "<p><code><span>get</span><span>Tide</span></code>", "`getTide`"],
  ]);
});

describe("a product", () => {
  const dawn = (sale: string) =>
    site(
      `<main><div class=product__title><h1>Deck Jacket</h1><a href=/p><h2>Deck Jacket</h2></a></div>
      <div class=price><div class=price__regular>$95.00 USD</div><div class=price__sale>${sale} $95.00 USD</div></div>
      <div class=description>${paragraphs(0, 3)}</div></main>`,
      "product",
    );

  it("has its name and price once, where CSS hides a copy", async () => {
    expect(await markdown(dawn(""))).toContain(`# Deck Jacket\n\n$95.00 USD\n\n${prose(0)}`);
    expect(await markdown(dawn("<s>$120.00 USD</s>"))).toContain(
      `# Deck Jacket\n\n~~$120.00 USD~~ $95.00 USD\n\n${prose(0)}`,
    );
  });

  const columns = `<div><div id=description>${paragraphs(0, 4)}</div>
    <form><h2>Write a review</h2><label>Your Name</label><input><label>Your Review</label><textarea></textarea>
    <p>Note: HTML is not translated!</p><button>Continue</button></form></div>
    <div><h1>Deck Jacket</h1><ul><li>Product Code: A1<li>Availability: In Stock</ul><ul><li><h2>$602.00</h2><li>Ex Tax: $500.00</ul></div>`;
  it.each([
    ["that is declared", site(columns, "product")],
    ["that is not declared", site(columns)],
    ["on a bare page", `<title>Deck Jacket</title><main>${columns}</main>`],
  ])("%s starts with its name, keeps price and stock, and has no review form", async (_, html) => {
    const text = await markdown(html);
    expect(text.match(/^.*Deck Jacket/gm)).toEqual(["# Deck Jacket"]);
    expect(text).toMatch(/^# Deck Jacket/);
    for (const part of ["$602.00", "In Stock", prose(0), prose(3)]) expect(text).toContain(part);
    expect(text).not.toMatch(/review|Your Name|HTML/i);
  });
});

describe("code", () => {
  const PYTHON = "```python\ndef f():\n\n    return 1\n```";
  const lines = (...texts: string[]) => texts.map((text) => `<div class=line>${text}</div>`).join("");
  const code = `<td class=code><div class=container>${lines("<code>def</code> <code>f():</code>", "&nbsp;", "<code>&nbsp;&nbsp;&nbsp;&nbsp;</code><code>return 1</code>")}</div>`;
  const gutter = `<td class=gutter>${lines("1", "2", "3")}`;
  const highlighter = (rows: string) => `<div class="syntaxhighlighter python"><table>${rows}</table></div>`;
  const prism = (label: string) =>
    `<div class=code-toolbar><pre class=language-py>f()</pre><div class=toolbar><div class=toolbar-item><span>${label}</span></div><div class=toolbar-item><button>Copy</button></div></div></div>`;
  writes([
    [
      "in a data table keeps its indentation",
      "<table><tr><th>N<th>Code<tr><td>1<td><pre>if a:\n    b  | c</pre></table>",
      "| N | Code |\n| --- | --- |\n| 1 | `if a:`<br>`    b  \\| c` |",
    ],
    ["in a table with a div for each line", highlighter(`<tr>${gutter}${code}`), PYTHON.replace("\n\n", "\n \n")],
    ["in such a table without numbers", highlighter(`<tr>${code}`), PYTHON.replace("\n\n", "\n \n")],
    [
      "in such a table with a title",
      highlighter(`<caption>f.py</caption><tr>${gutter}${code}`),
      `f.py\n\n${PYTHON.replace("\n\n", "\n \n")}`,
    ],
    [
      "is not a column of product codes",
      "<table><tr><th>N<th>Code<tr><td class=num><div>1</div><td class=code>A1</table>",
      "| N | Code |\n| --- | --- |\n| 1 | A1 |",
    ],
    [
      "has the language in its highlighter's class",
      '<figure class="highlight js"><table><tr><td class=gutter><pre>1<br>2</pre><td class=code><pre>a<br>b</pre></table></figure>',
      "```js\na\nb\n```",
    ],
    ["has no other class as its language", '<div class="highlight wide"><pre>a</pre></div>', "```\na\n```"],
    ["loses its toolbar", prism("Python"), "```py\nf()\n```"],
    ["keeps a file's name from its toolbar", prism("tide.py"), "```py\nf()\n```\n\ntide.py"],
  ]);
});

describe("a checkbox by its role", () => {
  writes([
    [
      "marks a task",
      "<ul><li><span role=checkbox aria-checked=true></span> Moor<li><div><button role=checkbox aria-checked=false></button><p>Sail</div></ul>",
      "- [x] Moor\n- [ ] Sail",
    ],
  ]);
});

describe("a footnote of several blocks", () => {
  writes([
    [
      "keeps them all under its label",
      "<p>Salt<a role=doc-noteref href=#a>1</a><aside class=footnote id=a><p>From:<blockquote><ul><li>the sea</ul></blockquote><p>Or a mine.</aside>",
      "Salt[^1]\n\n[^1]: From:\n\n    > - the sea\n\n    Or a mine.",
    ],
  ]);
});

describe("a footnote whose target is an inline anchor", () => {
  const NOTE = "Salt[^1]\n\n[^1]: From the sea.";
  writes([
    ["by its id", "<p>Salt<sup><a href=#a id=r>[1]</a></sup><p><a href=#r id=a>[1]</a> From the sea.", NOTE],
    ["by its name", "<p>Salt<a href=#_ftn1>[1]</a><p><a href=#_ftnref1 name=_ftn1>[1]</a> From the sea.", NOTE],
    [
      "beside the note's paragraphs",
      "<p>Salt<a href=#footnote-1>1</a><div><a id=footnote-1 href=#r>1</a><div><p>From the sea.</div></div>",
      NOTE,
    ],
    [
      "stays a link where one paragraph has all the notes",
      "<p>Salt<sup><a href=#a>1</a></sup> fish<sup><a href=#b>2</a></sup><p><a id=a></a>Sea<br><a id=b></a>Cod",
      `Salt[1](${S}/d/page#a) fish[2](${S}/d/page#b)\n\nSea  \nCod`,
    ],
  ]);
});

describe("dollar signs on a page that typesets formulas", () => {
  const typesets = `<script>MathJax = { tex: { inlineMath: [['$', '$']] } }</script>`;
  const texts = ["Rated $$ for cheap and $$$ for dear.", "Rated $$ here and $$ there.", "Set $PATH:$HOME, or 5$/10$."];
  writes([
    ...texts.map((text) => [text, `${typesets}<p>${text}`, text]),
    ["still mark a formula", `${typesets}<p>The $n$th is $sin x$.`, "The $`n`$th is $`sin x`$."],
  ]);
});

describe("an accordion whose panels a script has yet to write", () => {
  it("keeps the text of its rows, but not a menu's button or a row's other buttons", async () => {
    const text = await markdown(`<h1>API</h1><div><button aria-expanded=false><div>Sort by</div></button></div>
      <div><button aria-expanded=false><span>GET</span><div>/tides</div><div>List the tides</div></button></div>
      <article><button aria-expanded=false><div><b>Tide</b></div></button><button>Expand all</button>object</article>`);
    expect(text).toBe("# API\n\nGET\n\n/tides\n\nList the tides\n\n**Tide**\n\nobject");
  });
});

describe("beside the content", () => {
  it("a forum's signatures are left out", async () => {
    const post = (at: number) =>
      `<div class=post>${paragraphs(2 * at, 2)}<div class=signature><p>Fair winds to you all, says member ${at}.</p></div></div>`;
    const html = site(`<h1>Deck Jacket</h1>${[0, 1, 2].map(post).join("")}`, "DiscussionForumPosting");
    const text = await markdown(html);
    expect(text).toContain(prose(5));
    expect(text).not.toContain("Fair winds");
  });

  it("other products are left out of a product's page", async () => {
    const card = (at: number) =>
      `<div class=tile><h3><a href=/p${at}>Oilskin ${at}</a></h3><p>${prose(10 + at)}</p><p>$1${at}.00</p></div>`;
    const own = `<h1>Deck Jacket</h1><p>$95.00</p><div>${paragraphs(0, 2)}</div>`;
    const text = await markdown(site(`${own}<div>${[0, 1, 2, 3, 4, 5].map(card).join("")}</div>`, "product"));
    for (const part of ["$95.00", prose(1)]) expect(text).toContain(part);
    expect(text).not.toContain("Oilskin");
  });

  it("a post that an article quotes stays, even in a widget", async () => {
    const post = "<div class=article-widget><blockquote><p>Club statement</p>— The Quay Club</blockquote></div>";
    const html = site(`<h1>Deck Jacket</h1>${paragraphs(0, 3)}${post}${paragraphs(3, 3)}`, "article");
    expect(await markdown(html)).toContain("> Club statement");
  });

  it("a product's list of feedback is left out", async () => {
    const entry = (at: number) => `<div class=entry><p>Buyer ${at}</p><p>${prose(10 + at)}</p></div>`;
    const feedback = `<div class=feedback-list>${[0, 1, 2, 3].map(entry).join("")}</div>`;
    const text = await markdown(
      site(`<h1>Deck Jacket</h1><p>$95.00</p><div>${paragraphs(0, 4)}</div>${feedback}`, "product"),
    );
    expect(text).toContain(prose(3));
    expect(text).not.toContain(prose(12));
  });
});

describe("a manual", () => {
  it("has the whole of its front page, though that has a description", async () => {
    const chapters = Array.from({ length: 60 }, (_, at) => `<dt><a href=/${at}>The chapter with number ${at}</a>`);
    const parts = ["Copyright the Quay Club.", "Edition 1", ...Array.from({ length: 8 }, (_, at) => `Part ${at}`)];
    const text = await markdown(`<title>Tides</title><meta name=description content="A book."><div class=book>
      <h1>Tides</h1>${parts.map((part) => `<div class=para>${part}</div>`).join("")}<dl>${chapters.join("")}</dl></div>`);
    for (const part of [...parts, "The chapter with number 59"]) expect(text).toContain(part);
  });

  it("keeps the paragraph that stands with its headline before main", async () => {
    const head = "<div><h1>Tides</h1><div><p>All about the tides.</p></div></div><p>Unwanted notice.</p>";
    const text = await markdown(`<title>Tides</title>${head}<main>${paragraphs(0, 4)}</main>`);
    expect(text).toContain(`# Tides\n\nAll about the tides.\n\n${prose(0)}`);
  });

  it("keeps a note that closes its own column, though it is named a footer", async () => {
    const column = `<h1>Tides</h1>${paragraphs(0, 4)}<div class=footer><p>Copyright the Quay Club.</p></div>`;
    const text = await markdown(`<title>Tides</title><div class=menu><ul>${MENU}</ul></div><div>${column}</div>`);
    expect(text).toContain(`${prose(3)}\n\nCopyright the Quay Club.`);
  });

  it("loses a bar of links that stands both in its opening and at its end", async () => {
    const bar = "<div><p>Next: <a href=/p>Preface</a> [<a href=/c>Contents</a>][<a href=/i>Index</a>]</div>";
    const text = await markdown(`<title>Tides</title><h1>Tides</h1>${paragraphs(0, 1)}${bar}${paragraphs(1, 3)}${bar}`);
    expect(text).toBe(["# Tides", prose(0), prose(1), prose(2), prose(3)].join("\n\n"));
  });
});
