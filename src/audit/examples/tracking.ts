import type { RuleExamples } from "./example";

const CONSENT = "gtag('consent', 'default', { analytics_storage: 'denied' });";
const script = (code: string, attributes = ""): string => `<script${attributes}>${code}</script>`;
const config = (id: string): string => `gtag('config', '${id}');`;
const GA4 = config("G-AB12CD34EF");
const GTM = script("(function(i){load('https://www.googletagmanager.com/gtm.js?id='+i)})('GTM-AB12CD')");

export const examples: Record<string, RuleExamples> = {
  "tags-before-consent": {
    fails: { all: { head: script(GA4) } },
    passes: { head: script(CONSENT + GA4), site: { "/b": { head: script(GA4, ' type="text/plain"') } } },
  },
  "duplicate-ga4": {
    fails: { all: { head: script(CONSENT + GA4) + script(GA4) } },
    passes: {
      all: {
        head: `<script async src="https://www.googletagmanager.com/gtag/js?id=G-AB12CD34EF"></script>${script(CONSENT + GA4)}`,
      },
    },
  },
  "analytics-duplicate": {
    fails: { all: { head: GTM + GTM } },
    passes: { all: { head: GTM } },
  },
  "analytics-partial": {
    fails: { all: { head: GTM }, head: "" },
    passes: { head: GTM },
  },
  "analytics-retired": {
    fails: { head: script(CONSENT + config("UA-1234567-1")) },
    passes: { head: script(CONSENT + GA4), body: "<code>ga('create', 'UA-1234567-1')</code>" },
  },
};
