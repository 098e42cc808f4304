import type { RuleExamples } from "./example";

export const examples: Record<string, RuleExamples> = {
  "ads-click-id-lost": {
    fails: { site: { "/?gclid=sitewalk-check&utm_source=sitewalk": { to: "/" } }, options: { landingPages: ["/a"] } },
    passes: {
      site: { "/?gclid=sitewalk-check&utm_source=sitewalk": { to: "/a?utm_source=sitewalk&gclid=sitewalk-check" } },
    },
  },
  "ads-bot-blocked": {
    fails: { robots: "User-agent: AdsBot-Google\nDisallow: /" },
    passes: { robots: "User-agent: AdsBot-Google\nDisallow: /checkout" },
  },
  "ads-landing-broken": {
    fails: { options: { landingPages: ["/sale"] } },
    passes: { site: { "/sale": {} }, options: { landingPages: ["/sale?utm_source=ads"] } },
  },
};
