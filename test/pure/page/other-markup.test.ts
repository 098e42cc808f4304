import { describe, expect, it } from "vitest";
import { markdown, prose, S } from "../../support/page";

const writes = (cases: string[][]) =>
  it.each(cases)("%s", async (_, html, expected) => expect(await markdown(html!, { mainOnly: false })).toBe(expected));

describe("raised and lowered numbers", () => {
  writes([
    ["cents", "<p>$19<sup>99</sup>", "$19.99"],
    ["cents, with a raised currency", "<p><sup>$</sup>1,019<sup>99</sup>", "$1,019.99"],
    ["cents before the currency", "<p>1.019<sup>99</sup> €", "1.019,99 €"],
    [
      "cents with their own separator",
      "<p>$19<sup>.99</sup>, 19,<sup>99</sup> €, 19<sup>€99</sup>",
      "$19.99, 19,99 €, 19€99",
    ],
    ["a power is no price", "<p>10<sup>12</sup> bytes for $5", "10^12 bytes for $5"],
    ["a fraction", "<p><sup>1</sup>&frasl;<sub>2</sub> cup", "1/2 cup"],
    ["a mixed number", "<p>3<sup>1</sup>/<sub>4</sub> cups", "3 1/4 cups"],
    ["a digit after an index", "<p>2<sup>3</sup>5", "2^(3)5"],
  ]);
});

describe("footnotes", () => {
  const mark = "<sup><a href=#n>1</a></sup>";
  writes([
    [
      "keep their references to other parts of the page",
      `<p>Salt${mark}<ol><li id=n><a href=#r>a</a> See section <a href=#s>3.2</a> and appendix <a href=#b>B</a>. <a href=#r>↩</a></ol>`,
      `Salt[^1]\n\n[^1]: See section [3.2](${S}/d/page#s) and appendix [B](${S}/d/page#b).`,
    ],
    ["make no link of a bracket after the mark", `<p>Salt${mark}(fine)<p id=n>Sea`, "Salt[^1]\\(fine)\n\n[^1]: Sea"],
    ["make no note of a line that starts with a mark", `<p>${mark}: salt<p id=n>Sea`, "[^1]\\: salt\n\n[^1]: Sea"],
    ["leave a colon in a sentence alone", `<p>Salt${mark}: fine<p id=n>Sea`, "Salt[^1]: fine\n\n[^1]: Sea"],
  ]);
});

describe("struck-out text", () => {
  writes([
    [
      "as a block",
      '<div class="line-through">$120</div><p style="text-decoration:line-through">$110</p>$95',
      "~~$120~~\n\n~~$110~~\n\n$95",
    ],
    [
      "not by a class that applies only in some state",
      '<p><span class="peer-checked:line-through">Buy milk</span>',
      "Buy milk",
    ],
  ]);
});

describe("numbers in a table", () => {
  writes([
    [
      "are no line numbers under a row of headers",
      "<table><tr><th>Input<th>Output<tr><td><pre>1\n2</pre><td><pre>1\n4</pre></table>",
      "| Input | Output |\n| --- | --- |\n| `1`<br>`2` | `1`<br>`4` |",
    ],
  ]);
});

describe("controls", () => {
  writes([
    ["a field parts the words around it", "<p>Salt<input type=checkbox><span>From the sea</span>", "Salt From the sea"],
    ["a hidden field does not", "<p>Sea<input type=hidden>weed", "Seaweed"],
  ]);
  writes([["labels do not run together", "<div><label>Small</label><label>Large</label></div>", "Small Large"]]);
});

describe("tabs and accordions", () => {
  const inArticle = async (html: string) => {
    const text = await markdown(`<main><h1>Tides</h1><p>${prose(1)}</p>${html}<p>${prose(2)}</p></main>`);
    return text.split("\n\n").slice(2, -1).join("\n\n");
  };

  it.each([
    [
      "a button in a sentence stays there",
      "<p>Read our <button aria-expanded=false aria-controls=x>terms</button> before you buy.</p><div id=x>Thirty days.</div>",
      "Read our terms before you buy.\n\nThirty days.",
    ],
    [
      "tabs without roles",
      "<ul><li><a data-toggle=tab href=#a>Linux</a><li><a data-toggle=tab href=#b>Windows</a></ul><div id=a>Works.</div><div id=b>Not supported.</div>",
      "**Linux**\n\nWorks.\n\n**Windows**\n\nNot supported.",
    ],
    [
      "a question without ARIA",
      '<div><button>How long?</button><div class=panel style="display:none">Three days.</div></div>',
      "**How long?**\n\nThree days.",
    ],
    [
      "a hidden panel of prose under a plain label",
      "<button aria-expanded=false aria-controls=s>Shipping</button><div id=s hidden><p>We ship by sea.</p><div hidden><p>Copied.</p></div></div>",
      "**Shipping**\n\nWe ship by sea.",
    ],
    [
      "but no hidden menu",
      "<button aria-expanded=false aria-controls=s>Share</button><div id=s hidden><a href=/m>Send by mail.</a></div>",
      "",
    ],
  ])("%s", async (_, html, expected) => expect(await inArticle(html)).toBe(expected));
});
