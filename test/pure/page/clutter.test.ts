import { expect, it } from "vitest";
import { judged, paragraphs, prose, times } from "../../support/page";

it("leaves out the small print of a form amid an article", async () => {
  const form =
    "<form><input name=email><p>By signing up you agree to our privacy policy.</p><button>Go</button></form>";
  const text = await judged(`<h1>Harbour</h1>${paragraphs(0, 4)}${form}${paragraphs(4, 4)}`, "article");
  expect(text).toContain(prose(7));
  expect(text).not.toContain("signing up");
});

it("leaves no hole in an article that a form wraps", async () => {
  const line = "<p>Copyright and privacy policy: terms of use apply.</p>";
  const text = await judged(`<form><h1>Harbour</h1>${paragraphs(0, 4)}${line}${paragraphs(4, 4)}</form>`, "article");
  expect(text).toContain("terms of use apply");
});

it("keeps quoted posts that are most of a story", async () => {
  const post = (at: number) =>
    `<div class=social-embed><blockquote><p>Fog ${at} again, so follow us and share this with all of your friends <a href=/t/${at}>#fog</a></p></blockquote></div>`;
  const text = await judged(`<h1>Harbour</h1>${paragraphs(0, 2)}${times(12, post)}${paragraphs(2, 1)}`, "article");
  for (let at = 0; at < 12; at++) expect(text).toContain(`Fog ${at} again`);
});

it("writes a card's title once, and a long price on each card that has it", async () => {
  const title = (at: number) => `<h3><a href=/p/${at}>Kettle number ${at}</a></h3>`;
  const card = (at: number) =>
    `<div class=tile><div class=over>${title(at)}</div>${title(at)}<div>Regular price €25.00, and in this week's sale only €20.00</div></div>`;
  const text = await judged(`<h1>Kettles</h1>${paragraphs(0, 1)}<div class=grid>${times(12, card)}</div>`, "website");
  expect(text.match(/Kettle number/g)).toHaveLength(12);
  expect(text.match(/€20\.00/g)).toHaveLength(12);
});

it("keeps a product's description and specifications, without its reviews", async () => {
  const review = (at: number) => `<div itemprop=review><div>Buyer ${at}</div>${paragraphs(10 + at, 1)}</div>`;
  const text = await judged(
    `<div class=summary><h1>Harbour</h1><div>£39.00</div></div><div class=description>${paragraphs(0, 3)}</div>
    <div><table><tr><th>Weight<td>2 kg<tr><th>Volume<td>1.5 l</table></div><div>${times(4, review)}</div>`,
    "product",
  );
  expect(text).toContain(prose(2));
  expect(text).toMatch(/£39\.00.*Weight.*2 kg/s);
  expect(text).not.toContain(prose(11));
});
