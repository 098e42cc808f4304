import type { PageType } from "../../model/page-types";

/**
 * The classes that WordPress, WooCommerce, Shopify, Magento, Shopware and MediaWiki give `body`, and the ids that
 * PrestaShop gives it. The first match wins: a search is an archive too.
 */
const TEMPLATES: [PageType, classes: string][] = [
  ["search", "search-(no-)?results|template-search|catalogsearch-\\S+|is-ctl-search|#search"],
  ["cart", "woocommerce-cart|template-cart|checkout-cart-index|is-act-cartpage|#cart"],
  ["checkout", "woocommerce-checkout|checkout-index-index|#checkout"],
  ["compare", "catalog-product_compare-index"],
  [
    "account",
    "woocommerce-(account|wishlist)|template-customers\\S*|customer-account-\\S+|sales-guest-form|#my-account|#password",
  ],
  ["not-found", "error404|template-404|cms-noroute-index|#pagenotfound"],
  ["attachment", "attachmentid-\\d+"],
  ["product", "single-product|template-product|catalog-product-view|is-ctl-product|#product"],
  [
    "category",
    "tax-product_\\w+|post-type-archive-product|template-+collection|catalog-category-view|#category|(page-)?plp",
  ],
  ["article", "single-post|template-article"],
  ["archive", "archive|paged-\\d+|template-blog|ns-14"],
];

const PATTERNS = TEMPLATES.map(([type, classes]) => [type, new RegExp(`(^|\\s)(${classes})(\\s|$)`)] as const);

/** The type of page that a CMS names on `body`. These names are the same in every language. */
export function templateType(classes = "", id = ""): PageType | undefined {
  const names = `${classes.slice(0, 2000)} #${id}`;
  return PATTERNS.find(([, pattern]) => pattern.test(names))?.[0];
}
