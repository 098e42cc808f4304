import { expect, test } from "vitest";
import { createTokenizer } from "../../../src/page/tokenizer";
import { eventsOf, plain } from "../../support/tokens";

const HTML = `<a href="/x" data-y="" z='1' on w = "2" v="3"u="4"/>b</a></B ></></ c><script src="s">1</script><i k="`;

test("the shortcuts for attributes and end tags give htmlparser2's own tokens, wherever the page is cut off", () => {
  expect(eventsOf(plain, HTML).length).toBeGreaterThan(20);
  for (let length = 0; length <= HTML.length; length++) {
    const start = HTML.slice(0, length);
    expect(eventsOf(createTokenizer, start), start).toEqual(eventsOf(plain, start));
  }
});
