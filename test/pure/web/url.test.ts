import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanUrl, resolveUrl, spelling, typedUrl, urlKey } from "../../../src/web/url";

const key = (url) => urlKey(new URL(url).href);

test.each([
  ["HTTP://Site.test:80/a#top", "http://site.test/a"],
  ["https://site.test/a/", "https://site.test/a"],
  ["https://site.test//a//b", "https://site.test/a/b"],
  ["https://site.test/a/index.html", "https://site.test/a"],
  ["https://site.test/index.php", "https://site.test/"],
  ["https://site.test/?b=2&a=1&utm_source=x&gclid=1", "https://site.test/?a=1&b=2"],
  ["https://site.test/a?x=1/", "https://site.test/a?x=1"],
  ["https://site.test/%7euser/%c3%a4", "https://site.test/~user/ä"],
  ["https://site.test/a;jsessionid=A1?PHPSESSID=b2", "https://site.test/a"],
])("%s has the key of %s", (a, b) => expect(key(a)).toBe(key(b)));

test.each([
  ["https://site.test/?id=1", "https://site.test/?id=2"],
  ["https://site.test/A", "https://site.test/a"],
  ["https://site.test/a%2Fb", "https://site.test/a/b"],
  ["https://site.test/?sid=7", "https://site.test/?sid=8"],
  ["https://site.test/?a=1&a=2", "https://site.test/?a=2&a=1"],
  ["https://site.test/myindex.html", "https://site.test/my"],
])("%s and %s stay apart", (a, b) => expect(key(a)).not.toBe(key(b)));

test("a key ignores fragments, tracking and parameter order, and a spelling keeps its key", () => {
  const word = fc.stringMatching(/^[a-z0-9]{1,4}$/);
  const pairs = fc.uniqueArray(fc.tuple(word, word), { selector: ([name]) => name });
  const property = fc.property(fc.webUrl(), pairs, (base, query) => {
    const written = (list) => resolveUrl(`${base}?${list.map((pair) => pair.join("=")).join("&")}`);
    const url = written(query);
    expect(urlKey(`${written([["utm_medium", "x"], ...query.toReversed()])}#part`)).toBe(urlKey(url));
    expect(urlKey(spelling(url))).toBe(urlKey(url));
    expect(spelling(cleanUrl(url))).toBe(spelling(url));
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test("a URL that is taken for its own key gets the same key by the long way", () => {
  const part = fc.constantFrom("/", "/", "a", "index", ".", "html", "php", "%41", ";", "://", "=");
  const property = fc.property(fc.array(part), (parts) => {
    const url = `https://site.test/${parts.join("")}`;
    // A tracking parameter rules the short cut out, and is no part of the key.
    expect(urlKey(url)).toBe(urlKey(`${url}?gclid=1`));
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test.each([
  ["example.com", "https://example.com/"],
  [" example.com:8443/docs/ ", "https://example.com:8443/docs/"],
  ["localhost:3000", "http://localhost:3000/"],
  ["127.0.0.1:8080/a#b", "http://127.0.0.1:8080/a"],
])("%s is read as %s", (typed, url) => expect(typedUrl(typed).href).toBe(url));

test.each(["", "ftp://site.test", "not a url", "/about", "javascript:alert(1)"])("%j is refused", (typed) => {
  expect(() => typedUrl(typed)).toThrow(/is not/);
});
