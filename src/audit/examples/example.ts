import type { OptionsInput } from "../../model/options";

/** How a response differs from a clean page. Null leaves out an element or a header. */
export interface ExamplePage {
  title?: string | null;
  description?: string | null;
  canonical?: string | null;
  h1?: string | null;
  lang?: string | null;
  viewport?: string | null;
  /** Added at the end of the head, and of the main element. */
  head?: string;
  body?: string;
  /** Replaces the page's text. A number gives that many words that no other page has. */
  text?: string | number;
  /** Replaces the first match in the finished HTML. */
  edit?: [RegExp | string, string];
  /** The whole body, in place of a page. */
  raw?: string;
  /** 0 fails the connection. */
  status?: number;
  headers?: Record<string, string | null>;
  /** Answers 301, or `status`, with this location. */
  to?: string;
  delayMs?: number;
  /** The answer to the first request, where it differs from the later ones. */
  first?: ExamplePage;
  /** The Content-Type of the answer to a request for markdown. */
  markdownType?: string;
  /**
   * Whether the home page links here, and whether the sitemap lists it. By default only `/`, `/a` and `/b` are both.
   */
  linked?: boolean;
  listed?: boolean;
  lastmod?: string;
}

/**
 * A clean site of three pages at https://site.test, with faults added. The fields that come from `ExamplePage` change
 * the page `/a`. In any text, `~/` stands for the site's root.
 */
export interface Example extends ExamplePage {
  /** Changes to every page. */
  all?: ExamplePage;
  /** Other answers, by path or by absolute URL. `*` answers whatever else is asked for. */
  site?: Record<string, ExamplePage>;
  /** Lines added to robots.txt, and XML added to the sitemap. */
  robots?: string;
  sitemap?: string;
  origin?: string;
  options?: OptionsInput;
  /** The `audits` that PageSpeed Insights answers with. */
  lighthouse?: Record<string, unknown>;
}

export const link = (href: string, text = "Opening hours"): string => `<a href="${href}">${text}</a>`;
export const robotsMeta = (content: string): string => `<meta name="robots" content="${content}">`;
export const NOINDEX = robotsMeta("noindex");
export const jsonLd = (item: object): string =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...item })}</script>`;

/** An edit that puts markup between `</head>` and `<body>`, from where a browser moves metadata into the head. */
export const afterHead = (html: string): ExamplePage["edit"] => ["</head>", `</head>${html}`];

/** `/a` links to `/x`, which answers like this. */
export const linkTo = (answer: ExamplePage, more: Example["site"] = {}): Example => ({
  body: link("/x"),
  site: { "/x": answer, ...more },
});

/** A further page, linked and listed. */
export const withPage = (path: string, page: ExamplePage = {}): Example => ({
  body: link(path),
  site: { [path]: { linked: true, listed: true, ...page } },
});

/** Numbered pages, all linked and listed. */
export function manyPages(
  count: number,
  make: (n: number) => [path: string, page: ExamplePage],
): Record<string, ExamplePage> {
  const pages = Array.from({ length: count }, (_, n) => make(n));
  return Object.fromEntries(pages.map(([path, page]) => [path, { linked: true, listed: true, ...page }]));
}

/** The two small sites that the tests crawl for a rule. Only tests import this folder, so it is not in the Worker. */
export interface RuleExamples {
  /** A site that fails the rule. It is null where only a fault in Sitewalk itself can make the rule fail. */
  fails: Example | (() => Example) | null;
  /** A site that is as close to the failing one as it can be, and passes. */
  passes: Example | (() => Example);
}
