import { tryDecodeURIComponent } from "hono/utils/url";
import { markdownAt } from "../../export/chunks/sections";
import type { ExportPage } from "../../tables/pages";

/** The part of a page's content that the fragment of the asked URL names, or else all of it. */
export function sectionOf(
  { url, content = "", anchors = [] }: ExportPage,
  asked: string,
): { content: string; note?: string } {
  const fragment = asked.includes("#") ? asked.slice(asked.indexOf("#") + 1) : "";
  // The fragment of a hash route names the page itself.
  if (!fragment || url.includes("#")) return { content };
  const section =
    markdownAt(content, anchors, fragment) ?? markdownAt(content, anchors, tryDecodeURIComponent(fragment));
  if (section !== null) return { content: section };
  return { content, note: "No heading of the content has this fragment, so this is the whole page." };
}
