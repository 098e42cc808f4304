/** On a piece of an export: the `piece` parameter that fetches the next one. The last piece has no such header. */
export const NEXT_PIECE_HEADER = "sitewalk-next-piece";

/** On an export: `whole`, `partial` or `broken`, as in the summary's `completeness`. */
export const COMPLETENESS_HEADER = "sitewalk-completeness";

/** On the index of a split sitemap: how many files it lists. */
export const PARTS_HEADER = "sitewalk-parts";

/** On an export: sentences that say what it leaves out, as of noindex pages, or of links that were not checked. */
export const NOTICE_HEADER = "sitewalk-notice";
