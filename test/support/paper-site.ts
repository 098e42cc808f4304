import { html } from "./sites";

const NAV = '<nav><ul><li><a href="/">Home</a></li><li><a href="/shop/a">Apples</a></li></ul></nav>';

/**
 * A site small enough to count on paper. Beside each entry stand its segments' classes, words and characters without
 * spaces, as they come out in URL order: /, /ja, /shop/a, /shop/b.
 */
export const PAPER_SITE = {
  "/": html(
    [
      NAV, // Home: unique 1 4. Apples: unique 1 6.
      "<p>We sell fruit. It is fresh. Order today.</p>", // unique 3 12, unique 3 10, unique 2 11
      "<p>Only 12 boxes left.</p>", // unique 4 16
      '<p translate="no">Fruitco Limited</p>',
      '<p><a href="/shop/b"><img src="/p.png" alt="Ripe pears"></a><a href="/ja"></a></p>', // unique 2 9
      '<script>const greeting = "Hello there";</script>',
    ].join(""),
    '<title>Fruit shop</title><meta name="description" content="Fresh fruit daily.">', // unique 2 9, unique 3 16
  ),
  // 犬/と/猫: unique 3 4, of them 3 Japanese. 水/を/飲む: unique 3 5, of them 4. The title is the first in this language: unique 2 9.
  "/ja": '<html lang="ja"><title>Fruit shop</title><p>犬と猫。水を飲む。</p>',
  "/shop/a": html(
    [
      NAV, // 102% 1 4, 102% 1 6
      "<p>We sell fruit. It is fresh. Come soon.</p>", // 101% 3 12, 100% 3 10, unique 2 9
      "<p><b>ONLY 7 boxes left.</b></p>", // 99% 4 15
      "<p>Only <b>1,300</b> boxes left.</p>", // 98% 4 19
    ].join(""),
    "<title>Apples</title>", // The menu has it inside a link: 99% 1 6
  ),
  "/shop/b": html(
    [
      NAV, // 102% 1 4, 102% 1 6
      "<p>We sell fruit.\n  It is fresh.\n  Order today.</p>", // 102% 3 12, 3 10, 2 11
      '<p>Ask <span translate="no">Fruitco Limited</span> now. <input placeholder="Your name"></p>', // unique 2 7, unique 2 8
    ].join(""),
    "<title>Ripe pears</title>", // 102% 2 9
  ),
};
