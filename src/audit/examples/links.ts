import type { Example, RuleExamples } from "./example";
import { link, linkTo, NOINDEX } from "./example";

const OUTSIDE = "https://other.test/x";

function redLinks(...titles: string[]): Example {
  const paths = titles.map((title) => `/index.php?title=${title}&action=edit&redlink=1`);
  const forms = paths.map((path) => [path, { head: NOINDEX, text: 20 }]);
  return { body: paths.map((path) => link(path)).join(" "), site: Object.fromEntries(forms) };
}

export const examples: Record<string, RuleExamples> = {
  "link-broken-internal": {
    fails: { body: link("/gone") },
    passes: { body: link("/cdn-cgi/l/email-protection#a1b2"), head: '<link rel="preconnect" href="/gone">' },
  },
  "link-unwritten": { fails: redLinks("Heather"), passes: redLinks("Talk:Heather", "b") },
  "link-hidden": {
    fails: { body: `<div style="position:absolute;left:-9999px">${link(OUTSIDE, "best casino")}</div>` },
    passes: { body: `<div class="menu" style="display:none">${link(OUTSIDE, "Our videos")}</div>` },
  },
  "link-broken-external": {
    fails: { body: link(OUTSIDE), site: { [OUTSIDE]: { status: 404 } }, options: { checkExternal: true } },
    passes: { body: link(OUTSIDE), site: { [OUTSIDE]: { status: 403 } }, options: { checkExternal: true } },
  },
  "link-external-redirect": {
    fails: {
      body: link(OUTSIDE),
      site: { [OUTSIDE]: { to: "/y" }, "https://other.test/y": {} },
      options: { checkExternal: true },
    },
    passes: { body: link(OUTSIDE), site: { [OUTSIDE]: {} }, options: { checkExternal: true } },
  },
  "link-broken-fragment": {
    fails: { body: link("/b#sizes") },
    passes: {
      body: link("/b#gr%C3%B6%C3%9Fe") + link("/b#old") + link("#top") + link("/b#:~:text=boots") + link("/b#/route"),
      site: { "/b": { body: '<p id="größe"><a name="old"></a></p>' } },
    },
  },
  "link-malformed": {
    fails: { body: link("https://exa mple.test/") },
    passes: { body: link(" /b\n") },
  },
  "link-uncrawlable": {
    fails: { body: `<a onclick="location.href='/b'">Boots</a>` },
    passes: { body: '<a href="javascript:void(0)" onclick="openMenu()">Menu</a>' },
  },
  "link-local": {
    fails: { body: link("http://localhost:3000/b") },
    passes: { body: link("http://localhost:3000/", "http://localhost:3000/") },
  },
  "link-to-http": {
    fails: { body: link("http://site.test/b"), site: { "http://site.test/b": { to: "~/b" } } },
    passes: { body: link("http://other.test/") },
  },
  "link-tel-mailto": {
    fails: { body: link("mailto:shop.example.com") },
    passes: { body: link("mailto:?subject=Boots") + link("tel:+44 (0)20 7946 0000") },
  },
  "link-nofollow-internal": {
    fails: { body: '<a href="/b" rel="nofollow">Boots</a>' },
    passes: { body: `<a href="${OUTSIDE}" rel="nofollow">Boots</a>` },
  },
  "link-no-text": {
    fails: { body: link(OUTSIDE, '<i class="icon"></i>') },
    passes: { body: `<a href="${OUTSIDE}" aria-label="Our videos"><i class="icon"></i></a>` },
  },
  "link-generic-text": {
    fails: { ...linkTo({ listed: true }), body: link("/x", "Click here") },
    passes: { ...linkTo({}), body: link("/x", "Boots") + link("/x", "Read more") },
  },
  "link-too-many": {
    fails: () => ({ body: Array.from({ length: 1001 }, (_, n) => link(OUTSIDE + n)).join("") }),
    passes: () => ({ body: link("/b").repeat(1001) }),
  },
  "link-staging": {
    fails: { body: link("https://staging.site.test/b") },
    passes: { body: link("https://dev.other.test/") + link("https://staging.test/") },
  },
  "link-to-noncanonical": {
    fails: {
      body: link("/boots/b"),
      site: { "/b": { h1: "Fell boot" }, "/boots/b": { h1: "Fell boot", canonical: "~/b" } },
    },
    passes: {
      body: link("/b?sort=price"),
      site: { "/b": { h1: "Boots" }, "/b?sort=price": { h1: "Boots", canonical: "~/b", text: 0 } },
    },
  },
};
