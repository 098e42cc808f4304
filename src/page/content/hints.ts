/** What the page as a whole says of itself. */
export interface PageHints {
  title: string;
  description: string;
  /** Its Open Graph and schema.org types. */
  types: string;
  url: string;
}

export const isArticle = ({ types }: Pick<PageHints, "types">): boolean => /article|blogposting/i.test(types);

export const isDiscussion = ({ types, url }: Pick<PageHints, "types" | "url">): boolean =>
  /discussion|qapage/i.test(types) ||
  /forum|\b(community|discuss(ions?)?)\b|(show|view)(thread|topic)|\/(threads?|topics?|questions|t|comments|issues)\/.*\d/.test(
    url,
  );

/** Open Graph's "product.group" is a shop's list of products. */
export const isProduct = ({ types }: Pick<PageHints, "types">): boolean =>
  /\bproduct/i.test(types) && !/product\.group|collectionpage/i.test(types);
