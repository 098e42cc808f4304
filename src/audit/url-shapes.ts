import { urlKey } from "../web/url";
import type { Page } from "./page";

const PAGING = /[?&](?:page|paged|pg|start|offset)=(\d+)|\/(?:page|seite)[/-]?(\d+)(?:\.html?)?(?=\/?($|\?))/i;
const VARIANT = /[?&](variant|variation(_id)?|sku|colou?r|size|attribute_\w+|dwvar_\w+)=/i;

export const pathOf = (url: string): string => url.slice(url.indexOf("/", 8)).split("?", 1)[0]!;

/** The second or a later page of a series. */
export function isLaterPage(url: string): boolean {
  const match = PAGING.exec(url);
  return match !== null && Number(match[1] ?? match[2]) > 1;
}

/** The URL of a series' first page. */
export const firstPageOf = (url: string): string =>
  url.replace(PAGING, (part) => (part[0] === "?" ? "?" : "")).replace("?&", "?");

export const isVariant = (page: Page): boolean => page.type === "product" && VARIANT.test(page.url);

/** They differ only by case, slashes, an index file or the order of parameters. */
export const isUrlVariant = (a: string, b: string): boolean => urlKey(a).toLowerCase() === urlKey(b).toLowerCase();

/** Manuals and blogs also use next and prev for neighbouring articles, which are no series. */
export const isPaged = ({ url, signals: { series } }: Page): boolean =>
  series !== undefined && (isLaterPage(url) || isLaterPage(series.next ?? ""));
