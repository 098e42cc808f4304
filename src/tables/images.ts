import * as z from "zod";
import { POSITIONS, type Position } from "../model/page";
import { flag, number, text } from "../model/schemas/basics";
import type { StoredPage } from "../model/stored";
import { NO_URL } from "../model/urls";
import type { FinishedCrawl } from "./crawl";
import { ofTarget, outcomeColumns, type Reference } from "./outcome";
import { isOfFormat1, rowsByPage } from "./page-rows";
import type { QueryTable } from "./query/query-table";
import { columnMaker, urlColumn } from "./table";

/** `id` is the page that shows the image. A page of format 1 has only its images' URLs. */
interface Image extends Reference {
  url: string;
  alt?: string | null;
  width?: number | null;
  height?: number | null;
  position?: Position;
}

const column = columnMaker<Image>();

const bytesOf = (id: number, { urls }: FinishedCrawl): number | null =>
  urls.final(id) === NO_URL || urls.state(urls.final(id)) !== "file"
    ? null
    : (urls.detail(urls.final(id)).bytes ?? null);

const columns = {
  page: urlColumn("Page", text, (id, { urls }) => urls.url(id), { isUrl: true }),
  image: column("Image", text, (image) => image.url, { isUrl: true }),
  alt: column("Alt text", text.nullish(), (image) => image.alt),
  width: column("Width", number.nullish().describe("As the attribute gives it"), (image) => image.width),
  height: column("Height", number.nullish().describe("As the attribute gives it"), (image) => image.height),
  status: ofTarget(outcomeColumns.status),
  bytes: ofTarget(urlColumn("Bytes", number.nullable(), bytesOf)),
  altMissing: column(
    "Alt is missing",
    flag.nullable().describe("It has no alt attribute. An empty one marks a decorative image."),
    ({ alt }) => (alt === undefined ? null : alt === null),
  ),
  position: column("Position", z.enum(POSITIONS).optional(), (image) => image.position),
  broken: ofTarget(outcomeColumns.broken, false),
};

function imagesOf(
  { id, occurrences, resources }: StoredPage<"occurrences" | "resources">,
  crawl: FinishedCrawl,
): Image[] {
  const images = occurrences?.images ?? resources.filter(({ kind }) => kind === "image").map(({ url }) => ({ url }));
  return images.map((image) => ({ id, to: crawl.urls.find(image.url), ...image }));
}

function noticeOf(crawl: FinishedCrawl): string | undefined {
  const sentences = [
    isOfFormat1(crawl) &&
      "Version 0.1.0 stored this crawl, and kept only the URLs of each page's images. Crawl again to get their alt text and size.",
    !crawl.options.resources && "The images were not fetched (`resources`), so they have no status or bytes.",
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** A row for each `img` element on each page, in the order of the markup. */
export const imagesTable = (crawl: FinishedCrawl): QueryTable<Image> => ({
  name: "images",
  label: "Images",
  columns,
  shown: ["page", "image", "alt", "width", "height", "status", "bytes"],
  notice: noticeOf(crawl),
  ...rowsByPage(crawl, "images"),
  async *scan(ids) {
    for await (const pages of crawl.pages(["occurrences", "resources"], ids)) {
      yield pages.flatMap((page) => imagesOf(page, crawl));
    }
  },
});
