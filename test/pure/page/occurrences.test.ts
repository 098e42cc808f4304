import { expect, test } from "vitest";
import { read, S } from "../../support/page";

const LINK = '<a href="/x">x</a>';

test("each link is kept as it occurs, while its target is listed once", async () => {
  const { links, occurrences } = await read(`<a href="/a"><img src="/logo.png" alt="Logo"></a><a href="/b"></a>
    <a href="/a#top">Again<br>and again</a><a href="/b">Bee</a><a href="/a" rel="nofollow">Unfollowed</a>
    <map><area href="/a" alt="Map"></map><iframe src="/b" title="Frame"></iframe><a href="mailto:a@b.c">Mail</a>`);
  expect(links.map(({ anchor }) => anchor)).toEqual(["Logo", "Bee", "Unfollowed"]);
  expect(occurrences.links.map(({ link, element, anchor }) => `${link} ${element} ${anchor}`)).toEqual([
    "0 a Logo",
    "1 a ",
    "0 a Again and again",
    "1 a Bee",
    "2 a Unfollowed",
    "0 area Map",
    "1 iframe Frame",
  ]);
});

test.each([
  [`<header>${LINK}<nav>${LINK}</nav>${LINK}</header>${LINK}`, "header navigation header content"],
  [`<footer><nav>${LINK}</nav></footer><aside><article><header>${LINK}</header></article></aside>`, "footer sidebar"],
  [
    `<main><header>${LINK}</header><nav>${LINK}</nav><div class="footer">${LINK}</div></main>`,
    "content navigation content",
  ],
  [`<div role="banner">${LINK}</div><div role="contentinfo">${LINK}</div>`, "header footer"],
  [`<div id="sidebar">${LINK}</div><ul class="big main-menu">${LINK}</ul>`, "sidebar navigation"],
  [`<div class="has-sidebar"><div class="card-header">${LINK}</div></div>`, "content"],
  [`<div class="sidebar"><main>${LINK}</main>${LINK}</div>`, "content sidebar"],
  [`<div><nav><svg><a href="/x"><text>x</text></a></svg></div>${LINK}`, "navigation content"],
])("the positions in %s are %s", async (html, positions) => {
  expect((await read(html)).occurrences.links.map(({ position }) => position).join(" ")).toBe(positions);
});

test("each image is kept with its alt and size, and a missing alt differs from an empty one", async () => {
  const { occurrences } = await read(`<header><img src="/a.png" alt=" An  apple " width="640" height="480px"></header>
    <img src="/a.png" alt="" width="100%"><img src="data:," data-src="/lazy.png"><img alt="No source">`);
  expect(occurrences.images).toEqual([
    { url: `${S}/a.png`, alt: "An apple", width: 640, height: 480, position: "header" },
    { url: `${S}/a.png`, alt: "", width: null, height: null, position: "content" },
    { url: `${S}/lazy.png`, alt: null, width: null, height: null, position: "content" },
  ]);
});

test("occurrences that would overfill the page's row are cut, with a note, and no target is lost", async () => {
  const html = Array.from({ length: 5000 }, (_, at) => `<a href="/${at % 10}">${at}${"語".repeat(190)}</a>`).join("");
  const { links, occurrences, document } = await read(html);
  expect(links).toHaveLength(10);
  expect(occurrences.links.length).toBeGreaterThan(2000);
  expect(Buffer.byteLength(JSON.stringify(occurrences))).toBeLessThan(1_800_000);
  expect(document.cut).toContain("The page's list of every link and image was cut to fit the stored size.");
});
