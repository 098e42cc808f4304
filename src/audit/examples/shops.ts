import type { RuleExamples } from "./example";
import { type Example, link, manyPages, NOINDEX, withPage } from "./example";
import { product } from "./structured-data";

const FOR_SALE = "<p>€89.00</p><form><button>Add to cart</button></form>";
const SHELF = `<ul>${`<li class="product-card">${link("/b", "Boot")} <span>€89</span></li>`.repeat(6)}</ul>`;
const variant = (canonical: string): Example => ({
  head: product(),
  body: FOR_SALE + link("/a?variant=2", "Brown"),
  site: { "/a?variant=2": { head: product(), body: FOR_SALE, canonical } },
});

export const examples: Record<string, RuleExamples> = {
  "shop-no-product-schema": {
    fails: withPage("/products/fell-boot", { body: FOR_SALE }),
    passes: withPage("/products/fell-boot", { body: FOR_SALE, head: product() }),
  },
  "shop-checkout-indexable": {
    fails: withPage("/cart"),
    passes: withPage("/cart", { head: NOINDEX, listed: false }),
  },
  "shop-category-thin": {
    fails: withPage("/collections/boots", { text: 0, body: SHELF }),
    passes: withPage("/collections/boots", { text: 80, body: SHELF }),
  },
  "shop-variant-canonical": {
    fails: variant("~/a?variant=2"),
    passes: variant("~/a"),
  },
  "shop-facet-explosion": {
    fails: () => ({ site: manyPages(50, (n) => [`/a?colour=${n % 10}&size=${Math.floor(n / 10)}`, {}]) }),
    passes: () => ({ site: manyPages(50, (n) => [`/a?id=${n}`, {}]) }),
  },
  "shop-product-thin": {
    fails: withPage("/products/fell-boot", { body: FOR_SALE, head: product(), text: 3 }),
    passes: withPage("/products/fell-boot", { body: FOR_SALE, head: product(), text: 30 }),
  },
};
