import { installPackages } from "./install.mjs";

/** The other extractors, each from HTML to markdown. They are installed on first use, beside this file. */
export async function loadPeers(names) {
  installPackages(new URL(".", import.meta.url));
  // The pages link to real hosts, and defuddle can ask some of them for more.
  globalThis.fetch = () => Promise.reject(new Error("The benchmark is offline."));
  const { Readability } = await import("@mozilla/readability");
  const { Defuddle } = await import("defuddle/node");
  const { parseHTML } = await import("linkedom");
  const { default: Turndown } = await import("turndown");
  const turndown = new Turndown({ codeBlockStyle: "fenced", headingStyle: "atx" });
  const peers = {
    Readability: {
      extract: (html) => new Readability(parseHTML(html).document).parse()?.content ?? "",
      toMarkdown: (content) => turndown.turndown(content),
    },
    defuddle: {
      extract: async (html, url) =>
        (await Defuddle(parseHTML(html).document, url, { markdown: true, useAsync: false })).content,
    },
  };
  const unknown = names.find((name) => !Object.hasOwn(peers, name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${Object.keys(peers).join(", ")}.`);
  return Object.fromEntries(names.map((name) => [name, peers[name]]));
}
