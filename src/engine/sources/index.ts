import type { Mode } from "../../model/options";
import { linksSource } from "./links";
import { listSource } from "./list";
import { sitemapSource } from "./sitemap";
import type { Source } from "./source";
import { wordPressSource } from "./wordpress";

export const SOURCES: Record<Mode, Source> = {
  links: linksSource,
  sitemap: sitemapSource,
  wordpress: wordPressSource,
  list: listSource,
};
