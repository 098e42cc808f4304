import { expect, it } from "vitest";
import { demoSite } from "../../../src/local/demo/site";
import { auditSite } from "../../support/example-audit";

const LOCAL = { SITEWALK_ALLOW_PRIVATE: "127.0.0.0/8" };
// The test answers every request itself, so nothing listens here.
const options = { url: "http://127.0.0.1:4000/", resources: true };

it("finds nothing above info in the demo shop, and knows its pages", async () => {
  const { findings, scores, pageTypes, skipped } = await auditSite(demoSite, options, LOCAL);
  expect(findings.filter(({ severity }) => severity !== "info").map(({ rule, evidence }) => [rule, evidence])).toEqual(
    [],
  );
  expect(scores.overall).toBe(100);
  expect(pageTypes).toMatchObject({
    home: 1,
    category: 3,
    product: 7,
    article: 3,
    legal: 2,
    contact: 1,
    about: 1,
    cart: 1,
    checkout: 0,
    other: 1,
  });
  expect(skipped("https-missing").reason).toMatch(/development host/);
});

const PLANTED = [
  ["title-missing", "/products/assam", /<title>.*<\/title>/, ""],
  ["description-missing", "/about", /<meta name="description"[^>]*>/, ""],
  ["link-broken-internal", "/journal/storing-tea", "/products/tin-caddy", "/products/tin"],
  ["img-alt-missing", "/products/sencha", / alt="[^"]*"/, ""],
  ["img-broken", "/products/darjeeling", 'src="/images/darjeeling', 'src="/images/gone'],
  ["schema-offer", "/products/yunnan-gold", '"price":"15.00"', '"price":"€15"'],
  ["shop-no-product-schema", "/products/tin-caddy", /<script type="application\/ld\+json">.*<\/script>/, ""],
  [
    "shop-checkout-indexable",
    "/cart",
    '<meta name="robots" content="noindex">',
    '<link rel="canonical" href="http://127.0.0.1:4000/cart">',
  ],
  ["h1-missing", "/collections/teaware", /<h1>.*?<\/h1>/, ""],
  ["lang-missing", "/terms", ' lang="en"', ""],
  ["viewport-no-zoom", "/contact", "initial-scale=1", "user-scalable=no"],
  ["content-placeholder", "/journal/spring-harvest", "</article>", "<p>Lorem ipsum dolor sit amet.</p></article>"],
];

it("finds exactly the faults planted in it", async () => {
  async function faulty(request) {
    const response = demoSite(request);
    const fault = PLANTED.find(([, path]) => path === new URL(request.url).pathname);
    if (!fault) return response;
    return new Response((await response.text()).replace(fault[2], fault[3]), {
      headers: { "content-type": "text/html" },
    });
  }
  const { findings } = await auditSite(faulty, options, LOCAL);
  const found = findings
    .filter(({ severity }) => severity !== "info")
    .flatMap(({ rule, evidence }) => evidence.map(({ url }) => `${rule} ${new URL(url).pathname}`));
  expect(found.sort()).toEqual(PLANTED.map(([rule, path]) => `${rule} ${path}`).sort());
});
