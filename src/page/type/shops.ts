import { type Evidence, LONG_PROSE } from "./evidence";

const PRODUCT_URL = /\/(products?|produkte?|produits?|p|dp|item|itm)\/(?!categor)[^/]|[?&]product_?id=/i;
const CATEGORY_URL =
  /[/=](collections?|(product-)?categor(y|ies|ia|ie)|(produkt-)?kategori[ea]|catalog(ue)?|cat|c)[/&][^/]|\/(shop|store|products)\/?$/i;
/** Only shops have these, so they tell a category even if a script has yet to fill it. */
const SHOP_CATEGORY_URL = /\/product-category\/[^/]|\/cat\d{4,}|[?&](cPath|cgid|id_category)=/;
/** More tiles than a row of related products has. */
const MANY_TILES = 8;

export const isAtProduct = ({ url }: Evidence): boolean => PRODUCT_URL.test(url);
const isAtCategory = (page: Evidence): boolean =>
  (CATEGORY_URL.test(page.url) || SHOP_CATEGORY_URL.test(page.url)) && !isAtProduct(page);

/** Whether the page lists products so plainly that it does not matter what it declares itself to be. */
export function isPlainCategory(page: Evidence): boolean {
  const { tiles = 0, ownPrices, filters } = page.clues;
  return tiles >= MANY_TILES && !ownPrices && (isAtCategory(page) || (Boolean(filters) && !isAtProduct(page)));
}

/** Whether the page is made of tiles with prices, however few. */
function listsPrices(page: Evidence): boolean {
  const {
    prices = 0,
    tiles = 0,
    linkedPrices = 0,
    linkedHeadings = 0,
    ownPrices,
    buyButtons,
    quantities,
    filters,
    cards,
    prose = 0,
  } = page.clues;
  if (!linkedPrices) return false;
  const isDeclared = Boolean(filters) || isAtCategory(page) || page.schema.includes("CollectionPage");
  if (linkedPrices >= MANY_TILES)
    return (
      isDeclared ||
      (!isAtProduct(page) && (tiles >= MANY_TILES || (prose < LONG_PROSE && !page.schema.includes("Product"))))
    );
  // Each item has a button, and the page has none of its own. Any other price is then a filter's.
  if (linkedPrices > 1 && buyButtons === linkedPrices && linkedHeadings >= linkedPrices && !quantities) return true;
  // A product's page has a price of its own, or one field for the quantity, before its related products.
  if (ownPrices || isAtProduct(page)) return false;
  if (isDeclared) return true;
  return (
    tiles > 0 &&
    quantities !== 1 &&
    prose < LONG_PROSE / 3 &&
    (tiles >= 3 || (linkedHeadings >= tiles && prices <= 3 * tiles) || Boolean(cards))
  );
}

/** Many shops add their prices by script, or show none. Their categories are still grids of pictures and names. */
function listsUnpriced(page: Evidence): boolean {
  const {
    cards = 0,
    linkedHeadings = 0,
    pictureLinks = 0,
    shopLinks,
    filters,
    buyButtons = 0,
    prices = 0,
    ownPrices,
    prose = 0,
  } = page.clues;
  if (isAtProduct(page) && !filters) return false;
  const isDeclared = isAtCategory(page) || page.schema.includes("CollectionPage");
  const items = Math.max(linkedHeadings, pictureLinks);
  if (isDeclared && cards + prices + buyButtons >= 2) return true;
  if (ownPrices) return false;
  if (isAtCategory(page) && SHOP_CATEGORY_URL.test(page.url)) return true;
  // A blog has categories too, but no collections.
  if (page.path.includes("/collections/") && pictureLinks >= MANY_TILES) return true;
  if (buyButtons >= MANY_TILES || (cards >= MANY_TILES && items >= 4 && Boolean(shopLinks || prices))) return true;
  if (!shopLinks) return false;
  return (
    isDeclared || (filters ? items >= 4 : Math.min(linkedHeadings, pictureLinks) >= MANY_TILES && prose < LONG_PROSE)
  );
}

function isProduct(page: Evidence): boolean {
  const { prices = 0, ownPrices, buyButtons = 0, quantities, cards, prose = 0 } = page.clues;
  const hasMarkup = page.schema.some((type) => type.startsWith("Product"));
  if (!prices && isAtProduct(page)) return buyButtons > 0 || hasMarkup;
  if (!prices) return hasMarkup && !page.schema.includes("ItemList") && prose < LONG_PROSE / 2;
  if (hasMarkup) return true;
  if (isAtProduct(page)) return Boolean(buyButtons || quantities || ownPrices || cards);
  return ownPrices ? Boolean(buyButtons || quantities) : (buyButtons > 0 && buyButtons < 3) || quantities === 1;
}

/** `looksLikeArticle` is for a page that does not declare itself one, but has an article's URL or length. */
export function shopType(page: Evidence, looksLikeArticle: boolean): "product" | "category" | undefined {
  const { clues, openGraphType } = page;
  if (openGraphType === "product.group" || isPlainCategory(page)) return "category";
  // Pages about services also use Product markup, to get review stars, so the markup alone is not enough.
  const isForSale = clues.prices || clues.buyButtons || isAtProduct(page) || /product|item/.test(openGraphType);
  if (page.isMarkedProduct && isForSale) return "product";
  if (looksLikeArticle && !clues.filters && !isAtProduct(page)) return undefined;
  if (listsPrices(page)) return "category";
  const sellsOne = isProduct(page);
  if (sellsOne && !isAtCategory(page)) return "product";
  return listsUnpriced(page) ? "category" : sellsOne ? "product" : undefined;
}
