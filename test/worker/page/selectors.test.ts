import { expect, it } from "vitest";
import { checkReadOptions, readPage } from "../../../src/page/read";
import { markdown, read, S } from "../../support/page";

const PAGE = `<nav><a href=/shop>Shop</a></nav><main><h1>Tea &amp; cake</h1><p>Fresh <span class=ad>buy now</span> daily.
  <ul class=sizes><li>Small<li>Large</ul><p class=ad>Advert</p><img src=../a.png></main><footer><span class=price>4 €</span> net</footer>`;

it("keeps only what is selected, wherever it is", async () => {
  const { content } = await read(PAGE, "/", { keep: [".sizes", "footer .price"] });
  expect(content).toMatchObject({ method: "selector", blocks: ["- Small\n- Large", "4 €"] });
});

it("falls back to the main content where nothing matches", async () => {
  expect(await markdown(PAGE, { keep: [".absent"] })).toBe(await markdown(PAGE));
});

it("drops from the markdown alone", async () => {
  const dropped = await read(PAGE, "/", { drop: [".ad", "img", "nav"] });
  const whole = await read(PAGE, "/");
  expect(dropped.content.blocks).toEqual(["# Tea & cake", "Fresh daily.", "- Small\n- Large"]);
  expect(dropped.links).toEqual(whole.links);
  expect([dropped.document.wordCount, dropped.document.textHash]).toEqual([
    whole.document.wordCount,
    whole.document.textHash,
  ]);
});

it("extracts named fields", async () => {
  const fields = { name: "h1", sizes: ".sizes li", picture: "img@src", none: "video", again: "main h1" };
  expect((await read(PAGE, "/d/page", { fields })).data.fields).toEqual({
    name: ["Tea & cake"],
    sizes: ["Small", "Large"],
    picture: [`${S}/a.png`],
    none: [],
    again: ["Tea & cake"],
  });
});

it("reads a page that HTMLRewriter gives up on, and says so", async () => {
  const page = await read("<select><xmp></xmp></select><p>Text <a href=/a>link</a>", "/", { drop: ["a"] });
  expect(page.links).toHaveLength(1);
  expect(page.document.cut).toEqual([expect.stringContaining("selectors")]);
});

it("names a selector that cannot be run", () => {
  expect(() => checkReadOptions({ keep: ["main > p:not(.a)"], fields: { a: 'a[href*="@x"]@href' } })).not.toThrow();
  expect(() => checkReadOptions({ drop: ["h1 + p"] })).toThrow('"h1 + p" cannot be run');
  expect(() => checkReadOptions({ fields: { a: "@href" } })).toThrow("cannot be run");
});

it.each(["shift_jis", "utf-16be", "iso-2022-kr", "x-user-defined", "iso-8859-16", "x-mac-cyrillic", "iso-8859-8-i"])(
  "has a decoder for %s",
  async (charset) => {
    const { content } = await readPage({
      url: `${S}/`,
      contentType: `text/html;charset=${charset}`,
      body: Uint8Array.of(65, 66),
    });
    expect(content.blocks).toHaveLength(1);
  },
);
