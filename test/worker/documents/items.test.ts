import { expect, test } from "vitest";
import { api, crawl, exported } from "../../support/api";
import { article, serve } from "../../support/sites";

const shop = () =>
  serve({
    "/": article(
      "Teas",
      `<p class=price>Post: £3</p><ul>
        <li class=tea data-sku=1><a href=/sencha>Sencha</a> <b class=price>£9</b>
        <li class=tea data-sku=2><a href=/assam>Assam</a> Sold out
        <li class=tea data-sku=3><a href=/puer>=Puer</a> <s class=price>£20</s> <b class=price>£15</b>
      </ul><a href=/terms>Terms</a>`,
    ),
  });
const options = { item: ".tea", fields: { name: "a", price: ".price", position: "li@data-sku" }, maxPages: 1 };

test("`item` groups the fields, so that a product without a price does not shift the others", async () => {
  const site = shop();
  const { id, page } = await crawl(site, options);
  expect(page("/").items).toEqual([
    { name: ["Sencha"], price: ["£9"], position: ["1"] },
    { name: ["Assam"], price: [], position: ["2"] },
    { name: ["=Puer"], price: ["£20", "£15"], position: ["3"] },
  ]);
  expect(page("/").fields.price).toEqual(["Post: £3", "£9", "£20", "£15"]);
  expect((await exported(id, "items-csv")).trim().split(/\r?\n/)).toEqual([
    "page,position,name,price,field:position",
    `${site.origin}/,1,Sencha,£9,1`,
    `${site.origin}/,2,Assam,,2`,
    `${site.origin}/,3,'=Puer,£20 | £15,3`,
  ]);
  const { rows } = await api(`/api/crawls/${id}/tables/items?where=name=Assam&columns=name,price&wait=20000`);
  expect(rows).toEqual([{ name: "Assam", price: null }]);
});

test("a value belongs to the innermost item, and items go on past a field's limit for the page", async () => {
  const replies = "<div class=c><p>Reply</p></div>".repeat(1200);
  const site = serve({ "/": article("Thread", `<div class=c>${replies}<p>Question</p></div>`) });
  const { page } = await api("/api/page", { body: { url: site.url, item: ".c", fields: { text: "p" } } });
  expect(page.items).toEqual([{ text: ["Question"] }, ...Array(1200).fill({ text: ["Reply"] })]);
});

test("`item` needs a field and a selector that can be run, and the export needs `item`", async () => {
  const { url } = shop();
  const refusal = async (body) => JSON.stringify(await api("/api/crawls", { body: { url, ...body } }));
  expect(await refusal({ item: ".tea" })).toMatch(/name at least one/);
  expect(await refusal({ ...options, item: "li:has(a)" })).toMatch(/cannot be run/);
  expect(await exported((await crawl(url, { maxPages: 1 })).id, "items-csv")).toMatch(/no items/);
});
