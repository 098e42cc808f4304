import { seedGivenUrls } from "./seeds";
import type { Source } from "./source";

/** Visits the URLs that the user listed. */
export const listSource: Source = {
  followsLinks: false,
  isList: true,
  seed: (startUrl, { frontier, spec }) => seedGivenUrls(frontier, startUrl, spec.options, "list"),
};
