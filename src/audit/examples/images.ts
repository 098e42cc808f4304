import type { Example, ExamplePage, RuleExamples } from "./example";

const image = (attributes: string, src = "/boot.webp"): string => `<img src="${src}" ${attributes}>`;
const SMALL = 'width="200" height="100"';
const LARGE = 'alt="A boot" width="1200" height="800"';
const checked = (answer: ExamplePage): Example => ({
  body: image(`alt="A boot" ${SMALL}`),
  site: { "/boot.webp": answer },
  options: { resources: true },
});

export const examples: Record<string, RuleExamples> = {
  "img-alt-missing": {
    fails: { body: image(SMALL) },
    passes: { body: image(`alt="" ${SMALL}`) + image('width="1" height="1"', "/pixel.gif") },
  },
  "img-alt-long": {
    fails: { body: image(`alt="${"A brown boot. ".repeat(10)}" ${SMALL}`) },
    passes: { body: image(`alt="${"A brown boot. ".repeat(8)}" ${SMALL}`) },
  },
  "img-alt-poor": {
    fails: { body: image(`alt="IMG_2041.jpg" ${SMALL}`) },
    passes: { body: image(`alt="Photo of a boot" ${SMALL}`) },
  },
  "img-broken": {
    fails: checked({ status: 404 }),
    passes: checked({ raw: "RIFF" }),
  },
  "resource-broken": {
    fails: { head: '<link rel="stylesheet" href="/gone.css">', options: { resources: true } },
    passes: checked({ status: 404 }),
  },
  "img-heavy": {
    fails: () => checked({ raw: "x".repeat(201_000) }),
    passes: checked({ raw: "RIFF" }),
  },
  "img-no-dimensions": {
    fails: { body: image('alt="A boot"') },
    passes: { body: image('alt="A boot" style="aspect-ratio: 3/2"') },
  },
  "img-legacy-format": {
    fails: { body: image(LARGE, "/boot.jpg") },
    passes: { body: `<picture><source srcset="/boot.avif">${image(LARGE, "/boot.jpg")}</picture>` },
  },
  "img-no-srcset": {
    fails: { body: image(LARGE) },
    passes: { body: image(`${LARGE} srcset="/small.webp 600w"`) },
  },
  "img-lazy-first": {
    fails: { edit: ["</h1>", `</h1>${image(`${LARGE} loading="lazy"`)}`] },
    passes: { body: image(`${LARGE} loading="lazy"`) },
  },
  "picture-no-img": {
    fails: { body: '<picture><source srcset="/boot.avif"></picture>' },
    passes: { body: `<picture><source srcset="/boot.avif">${image(LARGE)}</picture>` },
  },
};
