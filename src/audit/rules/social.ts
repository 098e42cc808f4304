import { NO_URL } from "../../model/urls";
import { resolveUrl, urlKey } from "../../web/url";
import { CONVENTION } from "../basis";
import type { Rule } from "../rule";
import { isLaterPage } from "../url-shapes";
import { eachContentPage, marked, markOf } from "../visit";

export const social: Rule[] = [
  {
    id: "og-missing",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Open Graph tags are missing",
    why: "A shared link gets a poor preview, or none.",
    fix: ["Add og:title, og:description and og:image."],
    check: marked("noOpenGraph"),
  },
  {
    id: "og-image-bad",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "Preview image is unusable",
    why: "Social sites need a full URL to a working image of at least 200 by 200 pixels.",
    fix: ["Name an image of about 1200 by 630 pixels by its full URL."],
    check: eachContentPage((page, { site }) => {
      const image = page.signals.openGraph?.image;
      const id = image && site.crawl.options.resources ? site.find(image) : NO_URL;
      const failure = site.failure(id === NO_URL ? id : site.urls.final(id));
      return markOf(page, "badOpenGraphImage") ?? (failure && `${image} ${failure}`);
    }),
  },
  {
    id: "og-url-mismatch",
    area: "seo",
    severity: "low",
    basis: CONVENTION,
    title: "og:url differs from the canonical",
    why: "Shares are credited to, and may open, another page.",
    fix: ["Give og:url the canonical's value."],
    check: eachContentPage(({ url, signals, facts: { canonical } }) => {
      const named = signals.openGraph?.url;
      if (!named || !canonical || named === canonical || isLaterPage(url)) return false;
      return urlKey(resolveUrl(named, url) ?? url) !== urlKey(canonical) && `og:url is ${named}`;
    }),
  },
  {
    id: "twitter-card-missing",
    area: "seo",
    severity: "info",
    basis: CONVENTION,
    title: "Page has no twitter:card",
    why: "X then shows a small preview at best.",
    fix: ['Add <meta name="twitter:card" content="summary_large_image">.'],
    check: marked("noTwitterCard"),
  },
];
