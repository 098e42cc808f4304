import type { ExportSource } from "../../tables/source";
import { hostOf, originOf } from "../../web/url";
import type { ExportOptions } from "../options";
import { coverage } from "../report/coverage";
import { allFindings, topFixes } from "../report/findings";
import { html, Markup } from "../report/markup";
import { dayOf } from "../report/names";
import { charts, cover } from "../report/overview";
import { pageSpeed } from "../report/pagespeed";
import { STYLE } from "../report/style";
import { totals } from "../report/totals";

/** A Content-Security-Policy that allows the report's own style sheet and its logo, and nothing else. */
async function reportPolicy(): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(STYLE)));
  const hash = btoa(String.fromCharCode(...digest));
  return `default-src 'none'; style-src 'sha256-${hash}'; img-src data:; base-uri 'none'; form-action 'none'`;
}

/** The audit as one page with no script. It reads no pages, so it costs the same for a site of any size. */
export async function* write(source: ExportSource, { letterhead = {} }: ExportOptions): AsyncIterable<string> {
  const { summary, audit } = source;
  const origin = originOf(summary.startUrl);
  yield html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(await reportPolicy())}">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">
<title>Site audit of ${hostOf(summary.startUrl)}, ${dayOf(summary.startedAt)}</title>
<style>${new Markup(STYLE)}</style></head>
<body>${cover(summary, audit, letterhead)}<main>${audit && topFixes(audit, origin)}${charts(summary, audit, totals(source))}`
    .text;
  yield html`${audit && [allFindings(audit, origin), pageSpeed(audit.pagespeed, origin), coverage(audit)]}</main>
<footer>${letterhead.name && `Prepared by ${letterhead.name}. `}Made with Sitewalk from crawl ${summary.id}.
Scores run from 0 to 100 and cover only what was measured.</footer></body></html>\n`.text;
}
