import { estimateTokenCount } from "tokenx";
import { counted } from "../../model/wording";
import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { article } from "../article";
import { withoutLinkTargets } from "../link-targets";
import type { ExportOptions } from "../options";
import { inReadingOrder } from "../reading-order";
import { llmsHead } from "./llms";

/** Kept free for the closing sentence. No page of use fits into less either. */
const SPARE_TOKENS = 40;

export async function* write(source: ExportSource, { tokens, linkTargets }: ExportOptions): AsyncIterable<string> {
  const head = await llmsHead(source);
  yield head;
  let left = (tokens ?? Number.POSITIVE_INFINITY) - estimateTokenCount(head) - SPARE_TOKENS;
  let written = 0;
  /** A page is written whole or not at all, and a later, shorter one may still fit. */
  function spendOn(page: ExportPage): string {
    const content = linkTargets === false ? withoutLinkTargets(page.content ?? "").text : page.content;
    const text = `\n---\n\n${article({ ...page, content })}`;
    // No token is this long on average, so most pages that do not fit need no count.
    const cost =
      tokens === undefined ? 0 : text.length > 10 * left ? Number.POSITIVE_INFINITY : estimateTokenCount(text);
    if (cost > left) return "";
    left -= cost;
    written++;
    return text;
  }
  for await (const batch of inReadingOrder(source, tokens)) {
    yield batch.map(spendOn).join("");
    if (left < SPARE_TOKENS) break;
  }
  const missing = source.summary.totalPages - written;
  if (tokens !== undefined && missing > 0)
    yield `\n---\n\n${counted(missing, "more page")} did not fit into this file.\n`;
}
