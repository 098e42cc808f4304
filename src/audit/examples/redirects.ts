import type { RuleExamples } from "./example";
import { link, linkTo } from "./example";

export const examples: Record<string, RuleExamples> = {
  "redirect-internal": {
    fails: linkTo({ to: "/b" }),
    passes: linkTo({ to: "https://other.test/" }),
  },
  "redirect-chain": {
    fails: linkTo({ to: "/y" }, { "/y": { to: "/b" } }),
    passes: linkTo({ to: "/b" }),
  },
  "redirect-loop": {
    fails: linkTo({ to: "/y" }, { "/y": { to: "/x" } }),
    passes: linkTo({ to: "/x/" }, { "/x/": {} }),
  },
  "redirect-broken": {
    fails: linkTo({ to: "/gone" }),
    passes: linkTo({ to: "/b" }),
  },
  "redirect-temporary": {
    fails: linkTo({ to: "/b", status: 302 }),
    passes: linkTo({ to: "/login", status: 302 }, { "/login": {} }),
  },
  "redirect-refresh": {
    fails: linkTo({ head: '<meta http-equiv="refresh" content="0; url=/b">' }),
    passes: { head: '<noscript><meta http-equiv="refresh" content="0; url=/b"></noscript>' },
  },
  "redirect-resource": {
    fails: {
      body: '<script src="/old.js"></script>',
      site: { "/old.js": { to: "/new.js" }, "/new.js": { raw: "go()" } },
      options: { resources: true },
    },
    passes: {
      body: '<script src="/new.js"></script>',
      site: { "/old.js": { to: "/new.js", linked: true }, "/new.js": { raw: "go()" } },
      options: { resources: true },
    },
  },
  "host-variants": {
    fails: { site: { "https://www.site.test/": {} }, options: { checkHosts: true } },
    passes: {
      site: { "https://www.site.test/": { to: "~/" }, "http://site.test/": { to: "~/" } },
      options: { checkHosts: true },
    },
  },
  "redirect-map": {
    fails: { site: { "/old": { to: "/a" } }, options: { redirectMap: { "/old": "/b" } } },
    passes: { site: { "/old": { to: "/b" } }, options: { redirectMap: { "/old": "/b" } } },
  },
  "redirect-to-home": {
    fails: { body: link("/summer-sale"), site: { "/summer-sale": { to: "/" } } },
    passes: { body: link("/index.php"), site: { "/index.php": { to: "/" } } },
  },
};
