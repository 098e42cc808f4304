import { expect, test } from "vitest";
import { checkSettings, setting } from "../../src/model/settings";

test.each([
  ["SITEWALK_ANONYMOUS", ["off", "OFF", "false", "False", "0", "no", " off\r", false, 0], false],
  ["SITEWALK_ANONYMOUS", ["on", "TRUE", "1", "yes", true, "", undefined], true],
  ["SITEWALK_TRUST_PROXY", ["on", "true", "1"], true],
  ["SITEWALK_DEBUG", ["0", "false", undefined], false],
  ["SITEWALK_DAILY_PAGES", ["10,000", "10_000", "10 000", "10000", 10_000, undefined], 10_000],
  ["SITEWALK_DAILY_PAGES", ["0", 0], 0],
  ["SITEWALK_OUTBOUND", ["loopback", "Loopback"], "loopback"],
  [
    "SITEWALK_ALLOW_ORIGINS",
    [
      "https://A.test/, http://b.test:81",
      "https://a.test:443 http://b.test:81/app,",
      ["https://a.test", "http://b.test:81"],
    ],
    ["https://a.test", "http://b.test:81"],
  ],
  ["SITEWALK_ALLOW_ORIGINS", ["*,chrome-extension://abc/"], ["*", "chrome-extension://abc"]],
  ["SITEWALK_HOST_NAMES", ["Crawl.Test", "crawl.test:8443"], ["crawl.test"]],
])("%s reads %j as %j", (name, spellings, value) => {
  for (const spelling of spellings) expect(setting({ [name]: spelling }, name)).toEqual(value);
});

test.each([
  ["SITEWALK_ANONYMOUS", ["of", "closed", '"off"', "2"]],
  ["SITEWALK_DAILY_PAGES", ["10.000", "1,5", "10k", "-1", "1e4", "off", "10,00", 1.5]],
  ["SITEWALK_SLICE_FETCHES", ["0"]],
  ["SITEWALK_PSI_CONCURRENCY", ["7"]],
  ["SITEWALK_PSI_ENDPOINT", ["pagespeed.test"]],
  ["SITEWALK_OUTBOUND", ["localhost"]],
  ["SITEWALK_ALLOW_ORIGINS", ["a.test", "localhost:3000", "https://*.a.test", "null"]],
  ["SITEWALK_HOST_NAMES", ["https://crawl.test", "*.crawl.test"]],
])("%s refuses %j", (name, spellings) => {
  for (const spelling of spellings)
    expect(() => checkSettings({ [name]: spelling }, "environment")).toThrow(`The value of ${name} is not understood`);
});

test.each([
  ["SITEWALK_ANONYMUS", "environment", "Did you mean SITEWALK_ANONYMOUS?"],
  ["sitewalk_anonymous", "wrangler.toml", "Did you mean SITEWALK_ANONYMOUS?"],
  ["SITEWALK_ALLOW_ORIGIN", "worker", "Did you mean SITEWALK_ALLOW_ORIGINS?"],
  ["SITEWALK_PORT", "environment", "The settings are SITEWALK_TOKEN, "],
  ["SITEWALK_ALLOW_PRIVATE", "environment", "serve --allow-private"],
  ["SITEWALK_LOCAL", "wrangler.toml", "is not a setting"],
  ["SITEWALK_DATA", "wrangler.toml", "belongs in the environment"],
])("%s in the %s is refused", (name, place, sentence) => {
  expect(() => checkSettings({ [name]: "1" }, place)).toThrow(sentence);
});

test("the addresses that Kubernetes sets for a service named sitewalk are left alone", () => {
  const variables = {
    SITEWALK_SERVICE_HOST: "sitewalk.test",
    SITEWALK_PORT: "tcp://sitewalk.test:80",
    SITEWALK_PORT_80_TCP_PORT: "80",
  };
  expect(() => checkSettings(variables, "environment")).not.toThrow();
});
