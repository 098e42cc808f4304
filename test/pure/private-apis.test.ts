// Two libraries are used past their public API. These tests fail when an upgrade changes the parts that are used.
import { Tokenizer } from "htmlparser2";
import robotsParser from "robots-parser";
import { describe, expect, test, vi } from "vitest";
import { createTokenizer } from "../../src/page/tokenizer";
import { eventsOf, plain } from "../support/tokens";

test("robots-parser keeps each agent's rules in `_rules`, as web/robots reads them", () => {
  const text = "user-agent:us\ndisallow:/a*.pdf$\nallow:/b\nuser-agent:*\nallow:";
  expect(robotsParser("http://site.test/", text)._rules).toEqual({
    us: [
      { pattern: "/a*.pdf$", allow: false, lineNumber: 2 },
      { pattern: "/b", allow: true, lineNumber: 3 },
    ],
    "*": [],
  });
});

describe("htmlparser2's tokenizer, of which page/tokenizer.ts replaces methods", () => {
  const HTML = '<!doctype html><main-part data-x="a > b" id=c><script>1 < 2</script><!-- d --></main-part>e';
  const replaced = Object.entries(createTokenizer({})).flatMap(([name, value]) =>
    typeof value === "function" ? name : [],
  );

  test("still has and calls every method that is replaced", () => {
    expect(replaced).toContain("fastForwardTo");
    for (const name of replaced) {
      const method = vi.spyOn(Tokenizer.prototype, name);
      eventsOf(plain, `${HTML}<![CDATA[f]]>`);
      expect(method, name).toHaveBeenCalled();
      method.mockRestore();
    }
  });

  test("still has the fields and methods that the replacements use", () => {
    expect(plain({})).toMatchObject({
      buffer: "",
      index: 0,
      sectionStart: 0,
      state: expect.any(Number),
      running: true,
    });
    expect(Tokenizer.prototype.stateBeforeDeclaration).toBeTypeOf("function");
    expect(Tokenizer.prototype.stateInSpecialComment).toBeTypeOf("function");
  });

  test("gives the same tokens with the replacements as without them", () => {
    const expected = eventsOf(plain, HTML);
    expect(expected.length).toBeGreaterThan(10);
    expect(eventsOf(createTokenizer, HTML)).toEqual(expected);
  });
});
