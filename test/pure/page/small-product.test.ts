import { describe, expect, it } from "vitest";
import { markdown, prose } from "../../support/page";

describe("a product keeps its name, price and stock", () => {
  const offer = "<h1>Deck Jacket</h1><p>€95,00</p><p>Only 2 left</p>";
  it.each([
    ["in an aside", `<aside>${offer}</aside>`],
    ["in a sidebar", `<h1>Deck Jacket</h1><div class=sidebar><p>€95,00</p><p>Only 2 left</p></div>`],
  ])("%s of a small page", async (_, html) => {
    const text = await markdown(
      `<title>Deck Jacket</title><meta property="og:type" content="product"><main><div><p>${prose(1)}</div>${html}</main>`,
    );
    for (const part of ["# Deck Jacket", "€95,00", "Only 2 left"]) expect(text).toContain(part);
  });
});
