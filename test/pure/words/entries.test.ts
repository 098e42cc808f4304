import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { AT, printsOf } from "../../../src/analysis/words/prints";
import { LONGEST_SEGMENT, TAG } from "../../../src/model/word-counts";
import { MOST_SEGMENTS, readEntries } from "../../../src/page/entries/read";

const OPTIONS = { wordAttributes: ["alt", "title", "placeholder", "aria-label"], wordScripts: false };

/** An entry a string: segments are parted by `|`, a pair of tags is `[…]`, and a tag alone is `*`. */
const read = (html, options = {}, declared = undefined) =>
  readEntries(html, { ...OPTIONS, ...options }, declared).entries.map(
    ({ kind, segments }) =>
      (kind === "text" ? "" : `${kind}: `) +
      segments.join("|").replaceAll(TAG.open, "[").replaceAll(TAG.close, "]").replaceAll(TAG.alone, "*"),
  );

test.each([
  ["<div>Before<p>Inside</p>After</div>", ["Before", "Inside", "After"]],
  ["<li>\n <a href=x> Home </a>\n</li>", ["[Home]"]],
  ["<p>A <b> bold <i>move</i> </b> today", ["A [bold [move]] today"]],
  ["<a href=x><div>Card</div>More</a>", ["Card", "More"]],
  ["<a href=x>Lead<div>Card</div></a>", ["[Lead]", "Card"]],
  ["<p><i class=icon></i> Call <img alt='A phone'>", ["@alt: A phone", "* Call *"]],
  ["<p>Main Street 1<br>\n  Springfield", ["Main Street 1*|Springfield"]],
  ["<p>Type <code>ls</code>:<pre>ls <b>-l</b>\ncd home</pre>", ["Type [ls]:"]],
  ["<html translate=yes><pre>code</pre><pre translate=yes>one line\n  next line</pre>", ["one line*|next line"]],
  ["<td>€ 1,299.00<td><a>https://a.test/x?y</a><td>(www.a.test)<td>jo@a.test<td>12 kg", ["12 kg"]],
  ["<p>See https://a.test/<p>https://a.test/を見る", ["See https://a.test/", "https://a.test/を見る"]],
  ["<input type=SUBMIT value=Send><input type=hidden value=token><input value=typed>", ["@value: Send"]],
  ["<select><optgroup label=Fruit><option value=a>Apple</select>", ["@label: Fruit", "Apple"]],
  [
    "<meta property=og:title content=Shop><meta name=twitter:description content=Tea><meta property=og:type content=website>",
    ["og:title: Shop", "twitter:description: Tea"],
  ],
  ["<p>Stop. <b>Go on. Now.</b> Done.", ["Stop. |[Go on. |Now.] |Done."]],
  ["<h2>1.2. Scope</h2><p>»</p><p>2024</p>", ["1.2. Scope"]],
  ["<select><option>Red<option>Green</select><button>Buy</button>", ["Red", "Green", "Buy"]],
  ["<p>Run <code translate=no title=Tip>ls -l</code> now", ["Run * now"]],
  ["<div translate=NO><p>Brand<p translate=yes>Slogan</div><p class='a notranslate'>Name", ["Slogan"]],
  ["<p>Do&shy;nau<wbr>schiff&nbsp;&amp; \u0001co\uFFF9", ["Donauschiff & co"]],
  ["<style>p{}</style><svg><text>Art</text></svg><template>Later</template><noscript>Turn on</noscript>", ["Turn on"]],
  ["<link rel=alternate title=Feed><p><ruby>猫<rt>ねこ</rt></ruby>", ["[猫*]"]],
  [
    "<p>Ask Dr. Lee or J. Doe, e.g. Monday. See a.php?Id=1 too.",
    ["Ask Dr. Lee or J. Doe, e.g. Monday. |See a.php?Id=1 too."],
  ],
  ["<html lang=de><p>Am 3. Mai kommt z. B. Nr. Sieben. Gut.", ["Am 3. Mai kommt z. B. Nr. Sieben. |Gut."]],
  ["<html lang=en><p>It is 3. May I go?", ["It is 3. |May I go?"]],
  ["<html lang=zh><p>你好。再见！", ["你好。|再见！"]],
])("%s", (html, entries) => expect(read(html)).toEqual(entries));

test("the language comes from the page, else its header, else what wraps its text", () => {
  const language = (html, header) => readEntries(html, OPTIONS, header).language;
  expect(language("<html lang=DE_at>", "fr")).toBe("de-at");
  expect(language("<html lang='{{ lang }}'><div lang=es>", "fr, en")).toBe("fr");
  expect(language("<li lang=fr>Français</li><div xml:lang=ja-JP>")).toBe("ja-JP");
  expect(language("<p>Text")).toBe("und");
});

test("scripts give their strings, but not keys, addresses or code", () => {
  const html = `<script type="application/ld+json">{"@type": "Product", "name": "Caf\\u00e9 mug", "url": "https://a.test/x"}</script>
    <script>"use strict"; // it's a comment
    show(ok ? 'Saved.' : \`Try \${n} more\`, { "class name": ".big", id: "mainMenu", html: "<b>Thank you<\\/b>" });</script>
    <script type="text/template"><p class="not a string"></script>`;
  expect(read(html, { wordScripts: true })).toEqual(
    ["Café mug", "Saved.", "Try more", "[Thank you]"].map((text) => `script: ${text}`),
  );
  expect(read(html)).toEqual([]);
});

test.each([
  ["<b>W</b>ord", 1],
  ["<a>Home</a><a>About</a>", 2],
  ["one<img>two", 2],
  ["It's a well-known 3.14, or 1,000 at www.example.com", 8],
  ["สวัสดีครับ", 2],
  ["555 0100<br>Call us", 0],
])("%s has %i words", (html, words) => {
  expect(printsOf(readEntries(html, OPTIONS).entries[0])[AT.measures] & 1023).toBe(words);
});

test("any markup gives balanced tags and short segments", () => {
  const bits = [
    "<b>",
    "</b>",
    "<p>",
    "</p>",
    "<br>",
    "<a>",
    "</a>",
    " ",
    "Hi. ",
    "x",
    "<i translate=no>",
    "</i>",
    "<pre>",
    "\n",
  ];
  const piece = fc.constantFrom(...bits, "word ".repeat(3000), "😀".repeat(700));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      for (const { segments } of readEntries(pieces.join(""), OPTIONS).entries) {
        let depth = 0;
        for (const tag of segments.join("").match(/[\uFFF9\uFFFA]/g) ?? []) {
          depth += tag === TAG.open ? 1 : -1;
          expect(depth).toBeGreaterThanOrEqual(0);
        }
        expect(depth).toBe(0);
        expect(segments.every((it) => it.length <= LONGEST_SEGMENT && it.isWellFormed())).toBe(true);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a page of too many segments is cut, and says so", () => {
  const { entries, isCut } = readEntries("<p>a".repeat(MOST_SEGMENTS + 5), OPTIONS);
  expect([entries.length, isCut]).toEqual([MOST_SEGMENTS, true]);
});

test("the segmenter is given a long block a little at a time, since it copies its input for each segment", () => {
  const segment = vi.spyOn(Intl.Segmenter.prototype, "segment");
  onTestFinished(() => segment.mockRestore());
  expect(
    read(`<p>${"A. ".repeat(6000)}`)
      .join("")
      .replaceAll("|", ""),
  ).toBe("A. ".repeat(6000).trim());
  expect(segment).toHaveBeenCalled();
  expect(Math.max(...segment.mock.calls.map(([text]) => text.length))).toBeLessThan(1000);
});

test("a sentence ends at the same place wherever it stands in a long block", () => {
  const sentences = [`It has apples etc. ${"1 2 ".repeat(200)}and pears. `, "Yes! ", "Ask Dr. Lee. ", "It is 😀 so. "];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...sentences), { minLength: 1, maxLength: 20, size: "max" }), (chosen) => {
      expect(read(`<p>${chosen.join("")}`)).toEqual([chosen.join("|").trim()]);
    }),
    { seed: 7, numRuns: 100 },
  );
});
