import { expect, test } from "vitest";
import { limitAnonymous, optionsSchema, publicOptions, readingOptions } from "../../src/model/options";

const optionsWith = (given) => optionsSchema.parse({ url: "https://site.test/", ...given });
const SECRETS = { auth: "ann:hush", headers: { "X-Key": "hush" }, cookies: ["session=hush"] };

test("no secret is among the options that are shown, or in the open part of a fingerprint", () => {
  const options = optionsWith(SECRETS);
  expect(publicOptions(options).url).toBe("https://site.test/");
  expect(JSON.stringify([publicOptions(options), readingOptions(options).open])).not.toContain("hush");
  expect(JSON.stringify(readingOptions(options).secret).match(/hush/g)).toHaveLength(3);
});

test("an option that changes how pages are read changes the fingerprint, and a limit or a delay does not", () => {
  const usual = readingOptions(optionsWith({}));
  expect(readingOptions(optionsWith({ drop: ["nav"] }))).not.toEqual(usual);
  expect(readingOptions(optionsWith({ maxPages: 5, delayMs: 0 }))).toEqual(usual);
});

test("a caller without a token keeps the defaults, and is told of each option that was changed", () => {
  expect(limitAnonymous(optionsWith({}))).toEqual([]);
  const options = optionsWith({ ...SECRETS, delayMs: 0, ignoreRobots: true });
  const changed = limitAnonymous(options).map((sentence) => sentence.split(" ")[0]);
  expect(changed.sort()).toEqual(["auth", "cookies", "delayMs", "headers", "ignoreRobots"]);
  expect(options).toEqual(optionsWith({}));
});
