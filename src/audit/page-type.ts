import { PAGE_TYPES, type PageType } from "../model/audit";
import type { Signals } from "../model/signals";
import { cleanUrl } from "../web/url";
import { pathOf } from "./url-shapes";

const HOME = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?((index|default|home)\.\w+)?$/i;
// Only near the root: /docs/git/checkout is no checkout.
const CART =
  /^(\/([a-z]{2}(-[a-z]{2})?|shop|store|checkout))*\/(cart|basket|shopping-?(cart|bag)|warenkorb|panier|carrito|carrello|winkelwagen)(\.\w+|\/)?$/i;
const CHECKOUT = /^(\/([a-z]{2}(-[a-z]{2})?|shop|store))*\/(checkout|kasse|caisse|afrekenen)(\.\w+$|\/|$)/i;
const PRODUCT_PATH = /\/(products?|produkte?|produits?|p|dp|item|itm)\/[^/]/i;
const CATEGORY_PATH = /\/(collections?|(product-)?categor(y|ies)|kategorie|cat|c)\/[^/]|\/shop\/?$/i;
const ARTICLE_PATH =
  /\/(blogs?|news|articles?|posts?|insights?|guides?|journal|20\d\d)\/(?!(page|tags?|category|author)\/|[\d/]*$)[^/]/i;

function shopType(path: string, { schema = [], clues, openGraph }: Signals): PageType | null {
  const { prices = 0, buyButtons = 0, cards = 0, filters = 0, prose = 0 } = clues;
  const shared = openGraph?.type ?? "";
  const isMarkedProduct = schema.includes("Product") || schema.includes("ProductGroup");
  const atProduct = PRODUCT_PATH.test(path);
  const atCategory = CATEGORY_PATH.test(path) && !atProduct;
  if (
    shared === "product.group" ||
    (atCategory && prices + cards >= 2 && !(isMarkedProduct && !schema.includes("ItemList")))
  )
    return "category";
  if (/(^|:)(product|item)(\.item)?$/.test(shared)) return "product";
  // Services borrow Product markup for its stars.
  if (
    isMarkedProduct &&
    (atProduct || !schema.includes("ItemList")) &&
    (shared !== "article" || prices + buyButtons > 0)
  )
    return "product";
  if (atProduct && prices > 0 && filters < 5 && (buyButtons > 0 || cards > 0)) return "product";
  const isReading = shared === "article" && prose > 2000;
  if (!isReading && prices >= 4 && (cards >= 6 || filters > 0 || buyButtons >= 4 || schema.includes("CollectionPage")))
    return "category";
  if (!isReading && prices >= 15 && prices * 100 > prose && !ARTICLE_PATH.test(path)) return "category";
  return prices > 0 && buyButtons > 0 && buyButtons < 3 && !isReading && !ARTICLE_PATH.test(path) ? "product" : null;
}

/** What a page is for, from its URL, what it declares, and what it shows. */
export function pageType(url: string, signals: Signals, isLegal: boolean): PageType {
  const path = pathOf(url);
  if (HOME.test(path) && !cleanUrl(url).includes("?")) return "home";
  if (CART.test(path)) return "cart";
  if (CHECKOUT.test(path)) return "checkout";
  if (isLegal) return "legal";
  const { schema, clues, openGraph } = signals;
  const isMarkedArticle = schema?.some((type) => /Article$|BlogPosting/.test(type)) || clues.post;
  if (isMarkedArticle && !PRODUCT_PATH.test(path)) return "article";
  const shop = shopType(path, signals);
  if (shop) return shop;
  // SEO plugins call every page an article, so that alone is not enough.
  const isShared = openGraph?.type === "article" && (clues.byline || clues.dated);
  return isMarkedArticle || isShared || ARTICLE_PATH.test(path) ? "article" : "other";
}

export const emptyPageTypeCounts = () =>
  Object.fromEntries(PAGE_TYPES.map((type) => [type, 0])) as Record<PageType, number>;
