import type { DocumentFacts } from "../../model/page";
import type { PageType } from "../../model/page-types";
import type { Signals } from "../../model/signals";
import { cleanUrl } from "../../web/url";
import { isLegalPage } from "./legal";
import { notFoundText } from "./not-found";

const HOME = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?((index|default|home)\.\w+)?$/i;
// These match only near the root, since /docs/git/checkout is not a shop's checkout.
const CART =
  /^(\/([a-z]{2}(-[a-z]{2})?|shop|store|checkout))*\/(cart|basket|shopping-?(cart|bag)|warenkorb|panier|carrito|carrello|winkelwagen)(\.\w+|\/)?$/i;
const CHECKOUT = /^(\/([a-z]{2}(-[a-z]{2})?|shop|store))*\/(checkout|kasse|caisse|afrekenen)(\.\w+$|\/|$)/i;
const PRODUCT_PATH = /\/(products?|produkte?|produits?|p|dp|item|itm)\/[^/]/i;
const CATEGORY_PATH = /\/(collections?|(product-)?categor(y|ies)|kategorie|cat|c)\/[^/]|\/shop\/?$/i;
const ARTICLE_PATH =
  /\/(blogs?|news|articles?|posts?|insights?|guides?|journal|20\d\d)\/(?!(page|tags?|category|author)\/|[\d/]*$)[^/]/i;

function shopType(path: string, { schema = [], clues, openGraph }: Signals): PageType | null {
  const { prices = 0, buyButtons = 0, cards = 0, filters = 0, prose = 0 } = clues;
  const openGraphType = openGraph?.type ?? "";
  const isMarkedProduct = schema.includes("Product") || schema.includes("ProductGroup");
  const atProduct = PRODUCT_PATH.test(path);
  const atCategory = CATEGORY_PATH.test(path) && !atProduct;
  if (
    openGraphType === "product.group" ||
    (atCategory && prices + cards >= 2 && !(isMarkedProduct && !schema.includes("ItemList")))
  )
    return "category";
  if (/(^|:)(product|item)(\.item)?$/.test(openGraphType)) return "product";
  // Pages about services also use Product markup, to get review stars, so the markup alone is not enough.
  if (
    isMarkedProduct &&
    (atProduct || !schema.includes("ItemList")) &&
    (openGraphType !== "article" || prices + buyButtons > 0)
  )
    return "product";
  if (atProduct && prices > 0 && filters < 5 && (buyButtons > 0 || cards > 0)) return "product";
  const isLongArticle = openGraphType === "article" && prose > 2000;
  if (
    !isLongArticle &&
    prices >= 4 &&
    (cards >= 6 || filters > 0 || buyButtons >= 4 || schema.includes("CollectionPage"))
  )
    return "category";
  if (!isLongArticle && prices >= 15 && prices * 100 > prose && !ARTICLE_PATH.test(path)) return "category";
  return prices > 0 && buyButtons > 0 && buyButtons < 3 && !isLongArticle && !ARTICLE_PATH.test(path)
    ? "product"
    : null;
}

/** Decides a page's type from its URL, its structured data and Open Graph type, and clues such as prices. */
function pageType(url: string, signals: Signals): PageType {
  const path = new URL(url).pathname;
  if (HOME.test(path) && !cleanUrl(url).includes("?")) return "home";
  if (CART.test(path)) return "cart";
  if (CHECKOUT.test(path)) return "checkout";
  if (isLegalPage(url)) return "legal";
  const { schema, clues, openGraph } = signals;
  const isMarkedArticle = schema?.some((type) => /Article$|BlogPosting/.test(type)) || clues.post;
  if (isMarkedArticle && !PRODUCT_PATH.test(path)) return "article";
  const shop = shopType(path, signals);
  if (shop) return shop;
  // SEO plugins set og:type to "article" on every page, so that counts only with a byline or a date.
  const isOpenGraphArticle = openGraph?.type === "article" && (clues.byline || clues.dated);
  return isMarkedArticle || isOpenGraphArticle || ARTICLE_PATH.test(path) ? "article" : "other";
}

export function classifyPage(
  url: string,
  facts: DocumentFacts,
  signals: Signals,
): { pageType: PageType; isEmptyListing?: true } {
  return { pageType: notFoundText({ facts, signals }) ? "not-found" : pageType(url, signals) };
}
