import { hostOf } from "../../../web/url";

/** Analytics, advertising and session recording. A crawl must not show up in a site's figures as visitors. */
// biome-ignore format: a name a line would fill a screen
const DOMAINS = [
  "google-analytics.com", "analytics.google.com", "googletagmanager.com", "googletagservices.com", "doubleclick.net",
  "googleadservices.com", "googlesyndication.com", "connect.facebook.net", "bat.bing.com", "clarity.ms", "hotjar.com",
  "hotjar.io", "cdn.segment.com", "api.segment.io", "mixpanel.com", "mxpnl.com", "amplitude.com", "heapanalytics.com",
  "fullstory.com", "mouseflow.com", "crazyegg.com", "plausible.io", "usefathom.com", "matomo.cloud", "i.posthog.com",
  "cloudflareinsights.com", "nr-data.net", "js-agent.newrelic.com", "ingest.sentry.io", "hs-analytics.net",
  "snap.licdn.com", "ads.linkedin.com", "ads-twitter.com", "analytics.tiktok.com", "ct.pinterest.com", "sc-static.net",
  "criteo.com", "criteo.net", "taboola.com", "outbrain.com", "adnxs.com", "amazon-adsystem.com", "quantserve.com",
  "scorecardresearch.com", "mc.yandex.ru", "hm.baidu.com", "stats.wp.com", "omtrdc.net", "demdex.net",
];
/** Trackers that a site serves from its own host. */
const PATHS =
  /\/((matomo|piwik)\.(js|php)|gtag\/js|gtm\.js|g\/collect|cdn-cgi\/(rum|zaraz\/.*)|_vercel\/(speed-)?insights\/.*)(\?|$)/;

const isUnder = (url: string, domain: string): boolean => `.${hostOf(url)}`.endsWith(`.${domain}`);

/** On a tracker's own site, its domain serves the pages' real scripts. */
export const isTracker = (url: string, pageUrl: string): boolean =>
  PATHS.test(url) || DOMAINS.some((domain) => isUnder(url, domain) && !isUnder(pageUrl, domain));
