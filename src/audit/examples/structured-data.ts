import type { Example, RuleExamples } from "./example";
import { jsonLd, linkTo, manyPages, NOINDEX } from "./example";

const OFFER = { "@type": "Offer", price: "89.00", priceCurrency: "EUR" };
export const product = (more: object = {}): string =>
  jsonLd({ "@type": "Product", name: "Fell boot", image: "~/boot.webp", offers: OFFER, ...more });
const forSale = (price: string): Example => ({
  head: product(),
  body: `<p>${price}</p><form><button>Add to cart</button></form>`,
});
const trail = (first: object): string =>
  jsonLd({ "@type": "BreadcrumbList", itemListElement: [first, { position: 2, name: "Boots" }] });
const TRAIL = trail({ position: 1, name: "Home", item: "~/" });

export const examples: Record<string, RuleExamples> = {
  "schema-absent": {
    fails: { site: { "/": { edit: [/<script.*?<\/script>/, ""] } } },
    passes: {
      site: {
        "/": {
          edit: [/<script.*?<\/script>/, ""],
          body: '<div itemscope itemtype="https://schema.org/WebSite"></div>',
        },
      },
    },
  },
  "schema-parse": {
    fails: { head: '<script type="application/ld+json">{"@type": "Thing",}</script>' },
    passes: { head: product() },
  },
  "schema-untyped": {
    fails: { head: jsonLd({ name: "Boots" }) },
    passes: { head: jsonLd({ "@graph": [{ "@type": "WebSite" }, { "@type": ["Thing", "Book"] }] }) },
  },
  "schema-product": {
    fails: { head: product({ offers: undefined }) },
    passes: { head: product() },
  },
  "schema-offer": {
    fails: { head: product({ offers: { ...OFFER, price: "€89,00" } }) },
    passes: { head: product({ offers: [{ "@type": "Offer", priceSpecification: OFFER }] }) },
  },
  "schema-price-differs": { fails: forSale("€189.00"), passes: forSale("89,00 €") },
  "schema-rating": {
    fails: { head: product({ aggregateRating: { ratingValue: 4.5 } }) },
    passes: { head: product({ aggregateRating: { ratingValue: 4.5, reviewCount: 12 } }) },
  },
  "schema-breadcrumb": {
    fails: { head: trail({ position: 1, name: "Home" }) },
    passes: { head: trail({ position: 1, item: { "@id": "~/", name: "Home" } }) },
  },
  "schema-required": {
    fails: { head: jsonLd({ "@type": "Recipe", name: "Flapjack" }) },
    passes: {
      head: jsonLd({
        "@graph": [
          { "@type": "Recipe", "@id": "#r", name: "Flapjack" },
          { "@id": "#r", image: "~/f.webp" },
        ],
      }),
    },
  },
  "schema-recommended": {
    fails: { head: jsonLd({ "@type": "Article", headline: "Boots" }) },
    passes: { head: jsonLd({ "@type": "Organization", name: "Hill Gear", url: "~/", logo: "~/l.svg" }) },
  },
  "schema-on-noindex": {
    fails: linkTo({ head: NOINDEX + product() }),
    passes: linkTo({ head: NOINDEX + TRAIL }),
  },
  "schema-coverage": {
    fails: () => ({ site: manyPages(20, (n) => [`/p${n}`, { head: TRAIL }]) }),
    passes: { head: TRAIL },
  },
};
