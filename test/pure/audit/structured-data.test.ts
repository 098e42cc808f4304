import { describe, expect, it } from "vitest";
import { readPage } from "../../../src/page/read";

const signalsOf = async (html) =>
  (await readPage({ url: "https://site.test/a", contentType: "text/html", body: new TextEncoder().encode(html) }))
    .signals;

const asJsonLd = (item) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...item })}</script>`;

function asMicrodata({ "@type": type, ...properties }, name = "") {
  const inner = Object.entries(properties).flatMap(([key, values]) =>
    [values].flat().map((value) => {
      if (value === undefined) return "";
      return typeof value === "object" ? asMicrodata(value, key) : `<span itemprop="${key}">${value}</span>`;
    }),
  );
  return `<div itemprop="${name}" itemscope itemtype="https://schema.org/${type}">${inner.join("")}</div>`;
}

const offer = { "@type": "Offer", price: "89.00", priceCurrency: "EUR" };
const product = { "@type": "Product", name: "Boot", image: "/boot.webp", offers: offer };
const author = { "@type": "Person", name: "Ann" };
const review = { "@type": "Review", author, reviewRating: { "@type": "Rating", ratingValue: 4 } };
const event = (location) => ({ "@type": "Event", name: "Seed swap", startDate: "2027-03-01", location });
const video = { "@type": "VideoObject", name: "Baking", thumbnailUrl: "/v.webp", uploadDate: "2026-01-01" };
const recipe = { "@type": "Recipe", name: "Flapjack", image: "/f.webp" };

describe.each([
  ["JSON-LD", asJsonLd],
  ["microdata", asMicrodata],
])("%s", (_, write) => {
  async function faultsOf(item) {
    const { marks } = await signalsOf(write(item));
    return Object.entries(marks).flatMap(([mark, [, ...cases]]) => (mark.startsWith("schema") ? cases : []));
  }

  it.each([
    ["Review has no itemReviewed", review, { ...review, itemReviewed: { "@type": "Book", name: "Soil" } }],
    [
      "author has no name",
      { ...product, review: { ...review, author: { "@type": "Person" } } },
      { ...product, review },
    ],
    ["location has no address", event({ "@type": "Place", name: "Hall" }), event({ "@type": "VirtualLocation" })],
    ["Product has no image", { ...product, image: undefined }, { "@type": "Product", name: "Boot", review }],
    ["the price is 0", { ...product, offers: { ...offer, price: 0 } }, product],
    ["VideoObject has no uploadDate", { ...recipe, video: { ...video, uploadDate: undefined } }, { ...recipe, video }],
    [
      "Product has no offers",
      { "@type": "Product", name: "Boot", url: "https://site.test/a" },
      { "@type": "Product", name: "Boot", url: "https://site.test/boot" },
    ],
  ])("finds: %s", async (fault, failing, passing) => {
    expect(await faultsOf(failing)).toEqual([expect.stringContaining(fault)]);
    expect(await faultsOf(passing)).toEqual([]);
  });
});

it("takes a review in a graph for part of the product that refers to it", async () => {
  const graph = [
    { ...review, "@id": "#r" },
    { ...product, review: { "@id": "#r" } },
  ];
  expect((await signalsOf(asJsonLd({ "@graph": graph }))).marks.schemaRating).toBeUndefined();
});

it("takes a page with stubs of other products for a list", async () => {
  const { schema } = await signalsOf(asJsonLd({ "@type": "Product", name: "Boot", url: "/boot" }));
  expect(schema).toEqual(["ItemList"]);
});
