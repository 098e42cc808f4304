import { expect, it } from "vitest";
import { markdown, prose, read } from "../../support/page";

const links = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `<li class=item><a href=/${name}/${at}>${name} link ${at}</a></li>`).join(
    "",
  );
const paragraphs = (from: number, count: number) =>
  Array.from({ length: count }, (_, at) => `<p>${prose(from + at)}</p>`).join("");

const template = (content: string) => `<title>Harbour news</title><div class=page>
  <div class=top><ul class=menu>${links("Menu", 12)}</ul></div><div class=cookie-bar><p>We use cookies to improve this site.</p></div>
  <div class=row><div class=col><div class=post><div class=title><h1>Harbour news</h1></div><div class=entry-content>${content}</div></div>
  <div class=share><a href=/s>Share on Facebook</a></div>
  <div id=comments><div class=comment><div class=text><p>What a fine read, thank you! ${prose(40)}</p></div></div></div></div>
  <div class=sidebar><div class=widget><h3>Popular</h3><ul>${links("Popular", 6)}</ul></div></div></div>
  <div class=footer><p>© 2024 Harbour Press. All rights reserved.</p></div></div>`;

const STRUCTURE =
  "<h2>Tides</h2><ul><li>Spring<li>Neap</ul><table><tr><th>Day<th>Height<tr><td>Monday<td>4 m</table><pre>tide --next</pre>";

it.each([1, 8])("keeps all of a plain page with %i paragraphs, without its frame", async (count) => {
  const content = `<h1>Harbour</h1>${paragraphs(0, count)}${STRUCTURE}<p><a href=/next>Read on</a></p>`;
  for (const body of [content, `<main>${content}</main>`]) {
    const text = await markdown(
      `<header><a href=/>Brand</a></header><nav>${links("Menu", 5)}</nav>${body}<footer>Legal</footer>`,
    );
    for (const part of ["# Harbour", prose(0), "- Neap", "| Monday | 4 m |", "tide --next", "Read on"])
      expect(text).toContain(part);
    expect(text).not.toMatch(/Brand|Menu|Legal/);
  }
});

it("finds an article in a template that has no landmarks", async () => {
  const { content } = await read(
    // A page that describes itself to search engines is not taken for a manual.
    "<meta property=og:type content=website>" +
      template(`${paragraphs(0, 4)}${STRUCTURE}<img src=/pier.jpg alt=Pier>${paragraphs(4, 3)}`),
  );
  const text = content.blocks.join("\n\n");
  expect(content.method).toBe("model");
  for (const part of [
    "# Harbour news",
    prose(0),
    prose(6),
    "## Tides",
    "- Neap",
    "| Monday | 4 m |",
    "tide --next",
    "![Pier]",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toMatch(/Menu|cookies|Share|fine read|Popular|rights reserved/);
});

it("keeps the code and the table that end a short post", async () => {
  const end = "<pre>run()</pre><figure><table><tr><th>Name<th>Count<tr><td>Gulls<td>14</table></figure>";
  const text = await markdown(template(`<div class="entry tag-sea">${paragraphs(0, 2)}${end}</div>`));
  expect(text).toMatch(/run\(\).*Gulls \| 14/s);
});

it("keeps every card of a listing, and its introduction", async () => {
  const card = (at: number) =>
    `<div class=card><h3><a href=/p${at}>Kettle ${at}</a></h3><p class=desc>A sturdy kettle of ${at} litres for family kitchens.</p><p class=price>€${20 + at}</p></div>`;
  const cards = Array.from({ length: 12 }, (_, at) => card(at)).join("");
  const text = await markdown(
    `<nav>${links("Menu", 8)}</nav><div><h1>Kettles</h1><p>All are made by hand.</p><div class=grid>${cards}</div></div>`,
  );
  for (const part of ["# Kettles", "made by hand", "Kettle 0", "€20", "11 litres", "€31"]) expect(text).toContain(part);
});

it("keeps a forum's posts, also where they are only in noscript", async () => {
  const posts = [1, 2, 3, 4]
    .map((at) => `<div class=comment><div class=post>${paragraphs(at * 2, 2)}</div></div>`)
    .join("");
  const { content, document } = await read(
    `<div id=app></div><script src=a.js></script><noscript><h1>Fog</h1>${posts}</noscript>`,
    "/forum/t/1",
  );
  for (const at of [2, 5, 9]) expect(content.blocks).toContain(prose(at));
  expect(document.shell).toBe(false);
});

it("keeps a manual's chapter that is named like clutter", async () => {
  const chapter = (name: string) => `<section id=${name}><h2>${name}</h2>${paragraphs(name.length, 2)}</section>`;
  const text =
    await markdown(`<meta name=generator content="Docutils 0.19"><div class=related role=navigation>Next</div>
    <div role=main>${chapter("comments")}${chapter("navigation")}<aside class=footnote>A note</aside></div>`);
  expect(text).toMatch(/^## comments.*## navigation.*A note$/s);
});

it("widens to the whole page rather than give nothing", async () => {
  expect((await read("<nav><p>Only this</p></nav>")).content).toMatchObject({ method: "page", blocks: ["Only this"] });
});

it("gives the whole page when asked", async () => {
  expect(await markdown("<nav>Menu</nav><main>Text</main>", { mainOnly: false })).toBe("Menu\n\nText");
});

const framed = (content: string) => `<nav>${links("Menu", 5)}</nav>${content}<footer>Legal</footer>`;

it("keeps a banner that holds the headline, and chapters about cookies, but no sign-up box", async () => {
  const text = await markdown(
    framed(`<main><section class=banner><h1>Privacy</h1><p>In short.</p></section>${paragraphs(0, 2)}
    <div id=cookies><h2>Cookies</h2>${paragraphs(2, 2)}</div>
    <div class=newsletter><h2>Join us</h2>${paragraphs(4, 2)}<form><button>Send</button></form></div></main>`),
  );
  for (const part of ["# Privacy", "In short.", "## Cookies", prose(3)]) expect(text).toContain(part);
  expect(text).not.toMatch(/Menu|Join us/);
});

it("reads a page builder's widgets as content", async () => {
  const widgets = ["<h1>Harbour</h1>", "<p>Boats leave at nine.</p>", "<ul><li>Spring<li>Neap</ul>"].map(
    (part) => `<div class="element widget"><div class=widget-container>${part}</div></div>`,
  );
  const sidebar = `<div class="element sidebar"><p>Follow us</p></div>`;
  expect(await markdown(framed(widgets.join("") + sidebar))).toBe(
    "# Harbour\n\nBoats leave at nine.\n\n- Spring\n- Neap",
  );
});

it("keeps the source of a quotation", async () => {
  const quote = "<blockquote><p>Be brief.</p><footer>Ann Berg</footer></blockquote>";
  expect(await markdown(framed(`<main>${paragraphs(0, 1)}${quote}</main>`))).toContain("Ann Berg");
});

it("keeps a caption, and the links under a heading, in the midst of a post", async () => {
  const figure = "<figure><img src=/pier.jpg alt=Pier><figcaption>The pier at dusk</figcaption></figure>";
  const sources = "<h2>Sources</h2><ul><li><a href=//a.test>Tide tables</a><li><a href=//b.test>Charts</a></ul>";
  const text = await markdown(template(paragraphs(0, 3) + figure + paragraphs(3, 3) + sources + paragraphs(6, 2)));
  expect(text).toMatch(/The pier at dusk.*## Sources\n\n- \[Tide tables/s);
});

it("leaves out the table of contents in the margin", async () => {
  const boxes = (inner: string) => `${"<div class=box>".repeat(9)}${inner}${"</div>".repeat(9)}`;
  const contents = "<div class=col><ul><li><a href=#a>To the tides</a><li><a href=#b>To the boats</a></ul></div>";
  const text = await markdown(framed(`<main>${boxes(`<h1>Harbour</h1>${paragraphs(0, 4)}`)}${contents}</main>`));
  expect(text).toContain(prose(3));
  expect(text).not.toContain("To the tides");
});
