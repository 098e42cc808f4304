import { counted } from "../../model/wording";
import { withoutQuery } from "../../web/url";
import { CONVENTION, google } from "../basis";
import { NOT_WHOLLY_NOINDEX, pagesOfType } from "../needs";
import type { Rule } from "../rule";
import { isLaterPage, isVariant } from "../url-shapes";
import { eachIndexable } from "../visit";
import { wordsOf } from "./content";

export const shops: Rule[] = [
  {
    id: "shop-no-product-schema",
    area: "ecommerce",
    severity: "medium",
    basis: google("appearance/structured-data/product"),
    title: "Product page has no Product markup",
    needsToPass: pagesOfType("product"),
    why: "Without it, Google shows no price, stock or rating in the result.",
    fix: ["Add Product JSON-LD with name, image and offers."],
    check: eachIndexable(
      ({ type, signals: { schema, marks } }) =>
        type === "product" &&
        !marks.schemaParse &&
        !schema?.some((name) => /Product/.test(name)) &&
        "it has a price and a buy button, but no Product markup",
    ),
  },
  {
    id: "shop-checkout-indexable",
    area: "ecommerce",
    severity: "low",
    basis: CONVENTION,
    title: "Cart or checkout is indexable",
    needsToPass: pagesOfType("cart", "checkout"),
    needs: [NOT_WHOLLY_NOINDEX],
    why: "An empty cart is a useless search result.",
    fix: ["Make it noindex."],
    check: eachIndexable(({ type }) => (type === "cart" || type === "checkout") && `an indexable ${type} page`),
  },
  {
    id: "shop-category-thin",
    area: "ecommerce",
    severity: "low",
    basis: CONVENTION,
    title: "Category has almost no text of its own",
    threshold: [50, "words"],
    needsToPass: pagesOfType("category"),
    why: "Categories answer a shop's broadest searches, and a bare grid gives little to rank.",
    fix: ["Add a short introduction that helps visitors choose."],
    check: eachIndexable((page, { limit }) => {
      // Only running text counts, and not the tiles with their names and prices.
      const words = Math.min(wordsOf(page), Math.round((page.signals.clues.prose ?? 0) / 5));
      return (
        page.type === "category" &&
        !isLaterPage(page.url) &&
        words < limit &&
        `about ${counted(words, "word")} besides the products`
      );
    }),
  },
  {
    id: "shop-variant-canonical",
    area: "ecommerce",
    severity: "medium",
    basis: CONVENTION,
    title: "Product variant is indexable on its own",
    needsToPass: pagesOfType("product"),
    why: "Each colour and size competes with the product's own page.",
    fix: ["Point each variant's canonical at the product's URL without parameters."],
    check: eachIndexable((page, { site }) => {
      const target = isVariant(page) && withoutQuery(page.url);
      return target && site.indexable(site.find(target)) && { value: `a variant of ${target}`, target };
    }),
  },
  {
    id: "shop-facet-explosion",
    area: "ecommerce",
    severity: "medium",
    basis: CONVENTION,
    title: "Filters make many indexable URLs",
    threshold: [50, "URLs"],
    needsToPass: (site) => (site.facets.hasCandidates ? null : pagesOfType("category", "product")(site)),
    why: "Search engines spend their visits on combinations of filters instead of on products.",
    fix: [
      "Disallow the filter parameters in robots.txt, or point their canonical at the unfiltered page.",
      "Keep indexable only the few filters that people search for.",
    ],
    check: ({ site, report }) => ({
      end() {
        for (const { path, pages, unvisited, parameters, cause } of site.facets.real()) {
          const more = unvisited > 0 ? `, and ${unvisited} more that were not fetched` : "";
          const value = `${pages} indexable combinations of ${[...parameters].join(", ")}${more}`;
          report(site.find(path), { url: path, value, cause, sitewide: true });
        }
      },
    }),
  },
];
