import { byCode } from "./codes";

export const PAGE_TYPES = byCode({
  0: "other",
  1: "home",
  2: "product",
  3: "category",
  4: "cart",
  5: "checkout",
  6: "article",
  7: "legal",
  8: "archive",
  9: "attachment",
  10: "login",
  11: "register",
  12: "account",
  13: "search",
  14: "compare",
  15: "not-found",
  16: "contact",
  17: "about",
});

export type PageType = (typeof PAGE_TYPES)[number];

export const TOOL_TYPES = ["cart", "checkout", "login", "register", "account", "search", "compare"] as const;

/** Whether pages of this type do something for one visitor, and so have nothing to offer in search results. */
export const isToolPage = (type: PageType | null | undefined): type is (typeof TOOL_TYPES)[number] =>
  (TOOL_TYPES as readonly unknown[]).includes(type);

/** A category lists products, and an archive lists articles. */
export const isListing = (type: PageType | null | undefined): boolean => type === "category" || type === "archive";

export const emptyPageTypeCounts = () =>
  Object.fromEntries(PAGE_TYPES.map((type) => [type, 0])) as Record<PageType, number>;
