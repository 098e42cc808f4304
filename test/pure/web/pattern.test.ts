import { expect, test } from "vitest";
import { compilePattern } from "../../../src/web/pattern";

test.each([
  ["/über-uns/", "/über-uns/", true],
  ["/u\u0308ber-uns/", "/über-uns/", true],
  ["%C3%BCber", "/über-uns/", true],
  ["日本語", "/ja/日本語?page=2", true],
  ["^/blog/", "/blog/tea", true],
  ["^/über", "/über-uns/", true],
  ["^https://shop.test/blog", "/blog/tea", true],
  ["^/blog/", "/archive/blog/tea", false],
  ["über", "/100%-uber", false],
])("the pattern %s on %s: %s", async (pattern, path, matches) => {
  expect((await compilePattern(pattern))(new URL(path, "https://shop.test").href)).toBe(matches);
});
