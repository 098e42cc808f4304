import { NO_URL } from "../../model/urls";
import type { UrlTable } from "../../store/url-table";

/** The URL at the start of the redirects that led to this one. */
export function chainStart(urls: UrlTable, id: number): number {
  let at = id;
  for (let hops = 0; hops < 32 && urls.origin(at) === "redirect" && urls.from(at) !== NO_URL; hops++)
    at = urls.from(at);
  return at;
}
