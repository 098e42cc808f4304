import { describe, expect, it } from "vitest";
import { judged, paragraphs, prose, times } from "../../support/page";

describe("a discussion", () => {
  const reply = (text: string, replies = "") =>
    `<li><div class=comment><div class=byline><a href=/u>ann</a> <a href=/c>a year ago</a></div><div class=comment-text>${text}</div></div><ol class=comments>${replies}</ol></li>`;
  const nested = (depth: number): string => (depth === 6 ? "" : reply(`<p>Why pier ${depth}?</p>`, nested(depth + 1)));
  const thread = `<ol class=comments>${times(4, (at) => reply(paragraphs(10 + 2 * at, 2), at === 3 ? nested(0) : ""))}</ol>`;

  it.each([
    ["that declares itself", "DiscussionForumPosting"],
    ["that has nothing but its comments", "article"],
  ])("%s keeps short replies at every depth", async (_, type) => {
    const text = await judged(`<h1>Harbour</h1>${thread}`, type);
    for (let depth = 0; depth < 6; depth++) expect(text).toContain(`Why pier ${depth}?`);
  });

  it("is not made of an article's comments", async () => {
    const text = await judged(`<article><h1>Harbour</h1>${paragraphs(0, 6)}</article>${thread}`, "article");
    expect(text).toContain(prose(5));
    expect(text).not.toMatch(/Why pier/);
    expect(text).not.toContain(prose(10));
  });

  it("is known by an opening post that is written like its replies, and loses its signatures", async () => {
    const post = (at: number) =>
      `<div class=postbody><div class=content>${paragraphs(2 * at, 2)}</div><div class=sig_text>Fair winds to all who sail, says member ${at}.</div></div>`;
    const replies = times(4, (at) => `<div class="post comment">${post(at + 1)}</div>`);
    const text = await judged(`<h1>Harbour</h1><div class=post>${post(0)}</div>${replies}`, "website");
    for (let at = 0; at < 10; at++) expect(text).toContain(prose(at));
    expect(text).not.toContain("Fair winds");
  });
});

describe("a shop's list", () => {
  const card = (at: number) =>
    `<div class=tile><a href=/p/${at}>Kettle number ${at} in brushed steel</a><div class=cost>€2${at}.00</div></div>`;

  it.each([
    ["labels around checkboxes", (name: string) => `<li><label><input type=checkbox> ${name}</label>`],
    [
      "labels beside radio buttons",
      (name: string) => `<li><input type=radio value=1 id=a><label for=a>${name}</label>`,
    ],
    ["buttons", (name: string) => `<li><button>${name}</button>`],
  ])("is read without filters made of %s", async (_, choice) => {
    const group = (title: string, name: (at: number) => string) =>
      `<dl><dt>${title}</dt><dd><ul>${times(8, (at) => choice(name(at)))}</ul></dd></dl>`;
    const filters = group("Cost", (at) => `Up to €${at}5`) + group("Maker", (at) => `Maker ${at}`);
    const text = await judged(`<h1>Kettles</h1><div>${filters}</div><div>${times(12, card)}</div>`, "website");
    expect(text.match(/Kettle number/g)).toHaveLength(12);
    expect(text).not.toMatch(/Maker|Cost|Up to/);
  });

  it("keeps cards that are mostly buttons for colours", async () => {
    const colours = `<ul>${times(8, (at) => `<li><button>Shade of copper ${at}</button>`)}</ul>`;
    const cards = times(12, (at) => card(at).replace(/<\/div>$/, `${colours}</div>`));
    const text = await judged(`<h1>Kettles</h1><div>${cards}</div>`, "website");
    expect(text.match(/Kettle number/g)).toHaveLength(12);
  });

  it("keeps its grid over a long text, though the grid is named as a promotion", async () => {
    const html = `<h1>Kettles</h1><div class=promo-grid>${times(12, card)}</div><div>${paragraphs(0, 12)}</div>`;
    expect((await judged(html, "website")).match(/Kettle number/g)).toHaveLength(12);
  });

  it("is not made of the products that are advertised under a text", async () => {
    const html = `<h1>Kettles</h1><div>${paragraphs(0, 12)}</div><div class=promo-grid>${times(12, card)}</div>`;
    expect(await judged(html, "website")).not.toContain("Kettle number");
  });
});

describe("a list of questions", () => {
  const page = (question: (text: string) => string) =>
    `<div><h1>Harbour</h1>${paragraphs(0, 8)}</div><div class=more>${times(3, (at) => `<div>${question(`Is pier ${at} open?`)}<div>${prose(10 + at)}</div></div>`)}</div>`;

  it("keeps each question, though it is a plain button, before its answer", async () => {
    const text = await judged(
      page((question) => `<button>${question}</button>`),
      "website",
    );
    for (let at = 0; at < 3; at++) expect(text).toContain(`Is pier ${at} open?\n\n${prose(10 + at)}`);
  });

  it("is not made of teasers whose titles ask something", async () => {
    const html = page((question) => `<h3><a href=/other>${question}</a></h3>`).replace("class=more", "class=related");
    expect(await judged(html, "article")).not.toContain("Is pier");
  });
});

describe("a text that starts like the one before it", () => {
  const page = (first: string) =>
    `<h1>Harbour</h1>${paragraphs(1, 4)}<div class=short>${first}</div><div class=long>${prose(0)} Fog.</div>${paragraphs(5, 4)}`;
  const start = prose(0).slice(0, 90);

  it("is written once if the first is its preview", async () => {
    const text = await judged(page(`${start}...`), "article");
    expect(text.split(start)).toHaveLength(2);
    expect(text).toContain(`${prose(0)} Fog.`);
  });

  it("is written beside a first that goes on in other words", async () => {
    expect((await judged(page(`${start} at low tide.`), "article")).split(start)).toHaveLength(3);
  });
});

describe("hidden text", () => {
  const notice = `<div>${paragraphs(20, 3)}</div>`;

  it("is read where a script has yet to show the main element", async () => {
    const html = `${notice}<div style="display:none"><main><h1>Harbour</h1>${paragraphs(0, 8)}</main></div><p hidden>No access.</p>`;
    const text = await judged(html, "article");
    expect(text).toContain(prose(7));
    expect(text).not.toContain("No access");
  });

  it("stays hidden in a second main element", async () => {
    const html = `<main><h1>Harbour</h1>${notice}</main><main hidden>${paragraphs(0, 8)}</main>`;
    expect(await judged(html, "article")).not.toContain(prose(7));
  });
});

describe("tiles that are only a linked title", () => {
  const tiles = `<div>${times(20, (at) => `<div class=tile><a href=/r/${at}>Fish stew from harbour ${at}</a></div>`)}</div>`;

  it("are a listing under a headline and an introduction", async () => {
    const text = await judged(`<h1>Harbour</h1>${paragraphs(0, 2)}${tiles}`, "article");
    expect(text.match(/Fish stew/g)).toHaveLength(20);
  });

  it("are teasers under a long text", async () => {
    expect(await judged(`<div><h1>Harbour</h1>${paragraphs(0, 8)}</div>${tiles}`, "article")).not.toContain(
      "Fish stew",
    );
  });
});
