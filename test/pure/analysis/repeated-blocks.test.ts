import { expect, it } from "vitest";
import { findRepeatedBlocks, pageMarkdown } from "../../../src/analysis/repeated-blocks";
import { hash32 } from "../../../src/model/hash";
import { prose, S } from "../../support/page";

const PROMO = "Order before noon and we ship on the same day, anywhere in the country.";

const page = (path: string, blocks: string[], duplicate = false, region: number[] | null = [1, 2]) => ({
  url: S + path,
  content: { method: "main", blocks, ...(region && { region }) },
  blockKeys: blocks.map((block) => hash32(block)),
  duplicate,
});

async function repeatedIn(pages: ReturnType<typeof page>[]) {
  const job = findRepeatedBlocks({
    urls: { size: pages.length, state: () => "page", url: (id: number) => pages[id].url },
    ranks: { duplicateOf: pages.map(({ duplicate }) => (duplicate ? 0 : -1)) },
    async *pages(_parts: string[], ids: number[]) {
      yield ids.map((id) => ({ id, ...pages[id] }));
    },
  } as never);
  for (;;) {
    const step = await job.next();
    if (step.done) return step.value;
  }
}

const range = (count: number) => Array.from({ length: count }, (_, at) => at);
const shop = range(200).map((at) => page(`/shop/${at}`, ["## Details", prose(at), "## Delivery", PROMO]));
const blog = range(300).map((at) => page(`/blog/${at}`, at === 0 ? [prose(at), PROMO] : [prose(at)], false, [0, 1]));

it("drops a section's repeated blocks there alone, and keeps a heading over text that stays", async () => {
  const repeated = await repeatedIn([...shop, ...blog]);
  expect(pageMarkdown(shop[3], repeated)).toBe(`## Details\n\n${prose(3)}`);
  expect(pageMarkdown(blog[0], repeated)).toContain(PROMO);
  expect(pageMarkdown(shop[3], null)).toContain(PROMO);
});

it("does not depend on the order of the crawl", async () => {
  const pages = range(300).map((at) =>
    page(`/${at}`, [
      prose(at),
      ...range(20)
        .filter((n) => hash32(`${at} ${n}`) % 10 < 6)
        .map(prose),
    ]),
  );
  const repeated = await repeatedIn(pages);
  expect(repeated.sections[`${S}/`].length).toBeGreaterThan(0);
  expect(await repeatedIn(pages.toReversed())).toEqual(repeated);
});

it.each([[[1, 4]], [null]])(
  "keeps what is inside the region %j, and all of a page that was stored with none",
  async (region) => {
    const blocks = ["## Details", prose(1), "## Delivery", PROMO];
    expect(pageMarkdown(page("/shop/own", blocks, false, region), await repeatedIn(shop))).toBe(blocks.join("\n\n"));
  },
);

it("keeps the versions of a manual whole", async () => {
  const versions = range(8).map((at) =>
    page(`/docs/v${at}/intro`, [`# Version ${at}`, prose(1), prose(2), prose(3), prose(at + 10)]),
  );
  const repeated = await repeatedIn(versions);
  for (const version of versions) expect(pageMarkdown(version, repeated)).toContain(prose(2));
});

it("does not count duplicates", async () => {
  const copies = range(9).map((at) => page(`/${at}`, [PROMO], at > 0));
  expect(await repeatedIn(copies)).toEqual({ sections: {} });
});
