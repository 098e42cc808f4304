import type { ExportSource } from "../../tables/source";
import type { ExportOptions } from "../options";
import { writeSitemap } from "../sitemap";

export const write = (source: ExportSource, { part }: ExportOptions): AsyncIterable<string> =>
  writeSitemap(source, part);
