// Each generator has the features that it `lacks`, its `dialect` of markdown, the `files` of a site, and the `command`
// that builds the site into `out`. All use their default theme, except Hugo, which has none.
import { fence, indent } from "./markdown.mjs";

const json = JSON.stringify;
const words = (...some) => some.filter(Boolean).join(" ");
const eachPage = (pages, file, text) => Object.fromEntries(pages.map((page) => [file(page.name), text(page)]));
const withHeading = ({ title, body }) => `# ${title}\n\n${body}`;
const withFrontMatter = ({ title, body }, imports = "") => `---\ntitle: ${title}\n---\n\n${imports}${body}`;
const linksTo = (pages, path) => pages.map(({ name, title }) => `- [${title}](${path(name)})\n`).join("");
const colons = ({ title }, body, kind) => `:::${kind}${title ? `[${title}]` : ""}\n${body}\n:::`;
const jsxTabs = (_, body) => `<Tabs>\n${body}\n</Tabs>`;

const VitePress = {
  lacks: ["tabs", "code titles"],
  dialect: {
    callout: ({ kind, title }, body) => `::: ${words(kind === "note" ? "info" : kind, title)}\n${body}\n:::`,
    details: ({ title }, body) => `::: details ${title}\n${body}\n:::`,
    tabs: (_, body) => `::: code-group\n${body}\n:::`,
    tab: ({ title }, body) => body.replace("\n", ` [${title}]\n`),
    code({ lang, value, lines, changes }) {
      if (!changes) return fence((lang ?? "") + (lines ? ":line-numbers" : ""), value);
      return fence(
        changes,
        value.replace(/^(.)(.*)/gm, (_, sign, line) => (sign === " " ? line : `${line} // [!code ${sign}${sign}]`)),
      );
    },
  },
  files: (pages) => ({
    ...eachPage(pages, (name) => `${name}.md`, withHeading),
    "index.md": linksTo(pages, (name) => `./${name}`),
    ".vitepress/config.mjs": `import footnote from "markdown-it-footnote";
      import tasks from "markdown-it-task-lists";
      export default { outDir: "out", markdown: { math: true, config: (md) => md.use(footnote).use(tasks) },
        themeConfig: { sidebar: ${json(pages.map(({ name, title }) => ({ text: title, link: `/${name}` })))} } };`,
  }),
  command: ["vitepress", "build"],
};

/** Python-Markdown nests by four spaces. */
const fourSpaceList = ({ ordered, children }, bodies) =>
  children
    .map((item, at) => {
      const task = typeof item.checked === "boolean" ? `[${item.checked ? "x" : " "}] ` : "";
      return (ordered ? `${at + 1}.` : "-").padEnd(4) + task + indent(bodies[at]).trimStart();
    })
    .join("\n\n");

const MkDocs = {
  dialect: {
    list: fourSpaceList,
    callout: ({ kind, title }, body) => `!!! ${words(kind, title && json(title))}\n\n${indent(body)}`,
    details: ({ title }, body) => `??? note ${json(title)}\n\n${indent(body)}`,
    tabs: (_, body) => body,
    tab: ({ title }, body) => `=== ${json(title)}\n\n${indent(body)}`,
    code: ({ lang, value, title, lines }) =>
      fence(words(lang, title && `title=${json(title)}`, lines && 'linenums="1"'), value),
  },
  files: (pages) => ({
    ...eachPage(pages, (name) => `docs/${name}.md`, withHeading),
    "docs/index.md": linksTo(pages, (name) => `${name}.md`),
    "mkdocs.yml": `site_name: Harbour
site_dir: out
theme: { name: material, font: false }
extra_javascript: [mathjax.js]
markdown_extensions:
  - admonition
  - footnotes
  - toc: { permalink: true }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.tabbed: { alternate_style: true }
  - pymdownx.tasklist: { custom_checkbox: true }
  - pymdownx.tilde
  - pymdownx.superfences:
      custom_fences: [{ name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format "" }]
`,
  }),
  command: ["mkdocs", "build"],
};

const hugoLayout = (
  main,
) => `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title>{{ hugo.Generator }}</head><body>
  <header><nav>{{ range site.RegularPages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ end }}</nav></header>
  <main>${main}</main><footer>The harbour office</footer></body></html>`;

const Hugo = {
  lacks: ["callouts", "tabs", "code tabs", "code titles", "math"],
  dialect: { code: ({ lang, value, lines }) => fence(words(lang, lines && "{linenos=table}"), value) },
  files: (pages) => ({
    ...eachPage(pages, (name) => `content/${name}.md`, withFrontMatter),
    "layouts/index.html": hugoLayout(""),
    "layouts/_default/single.html": hugoLayout("<article><h1>{{ .Title }}</h1>{{ .Content }}</article>"),
    "config.json": json({ title: "Harbour", publishDir: "out", markup: { goldmark: { renderer: { unsafe: true } } } }),
  }),
  command: ["hugo"],
};

const Docusaurus = {
  dialect: {
    callout: (node, body) => colons(node, body, node.kind),
    tabs: jsxTabs,
    tab: ({ title }, body) => `<TabItem value=${json(title)}>\n\n${body}\n\n</TabItem>`,
    code: ({ lang, value, title, lines }) =>
      fence(words(lang, title && `title=${json(title)}`, lines && "showLineNumbers"), value),
  },
  files: (pages) => ({
    ...eachPage(
      pages,
      (name) => `docs/${name}.mdx`,
      (page) => withFrontMatter(page, 'import Tabs from "@theme/Tabs";\nimport TabItem from "@theme/TabItem";\n\n'),
    ),
    "docs/index.md": linksTo(pages, (name) => `./${name}.mdx`),
    "package.json": "{}",
    "docusaurus.config.mjs": `import katex from "rehype-katex";
      import math from "remark-math";
      export default { title: "Harbour", url: "https://example.com", baseUrl: "/", trailingSlash: true, themeConfig: { navbar: { title: "Harbour" } },
        presets: [["classic", { blog: false, sitemap: false, docs: { routeBasePath: "/", remarkPlugins: [math], rehypePlugins: [katex] } }]] };`,
  }),
  command: ["docusaurus", "build", "--out-dir", "out"],
};

const Starlight = {
  dialect: {
    callout: (node, body) => colons(node, body, node.kind === "warning" ? "caution" : node.kind),
    tabs: jsxTabs,
    tab: ({ title }, body) => `<TabItem label=${json(title)}>\n\n${body}\n\n</TabItem>`,
    code: ({ lang, value, title, changes }) =>
      fence(words(lang, title && `title=${json(title)}`, changes && `lang=${json(changes)}`), value),
  },
  files: (pages) => ({
    ...eachPage(
      pages,
      (name) => `src/content/docs/${name}.mdx`,
      (page) => withFrontMatter(page, 'import { Tabs, TabItem } from "@astrojs/starlight/components";\n\n'),
    ),
    "src/content/docs/index.md": withFrontMatter({ title: "Harbour", body: linksTo(pages, (name) => `/${name}/`) }),
    "src/content.config.mjs": `import { defineCollection } from "astro:content";
      import { docsLoader } from "@astrojs/starlight/loaders";
      import { docsSchema } from "@astrojs/starlight/schema";
      export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
    "package.json": json({ type: "module" }),
    "astro.config.mjs": `import starlight from "@astrojs/starlight";
      import katex from "rehype-katex";
      import math from "remark-math";
      export default { outDir: "out", markdown: { remarkPlugins: [math], rehypePlugins: [katex] },
        integrations: [starlight({ title: "Harbour", pagefind: false })] };`,
  }),
  command: ["astro", "build"],
};

const Sphinx = {
  dialect: {
    callout: ({ kind, title }, body) =>
      `:::${title ? `{admonition} ${title}\n:class: ${kind}` : `{${kind}}`}\n\n${body}\n:::`,
    details: ({ title }, body) => `:::{dropdown} ${title}\n\n${body}\n:::`,
    tabs: (_, body) => `::::{tab-set}\n${body}\n::::`,
    tab: ({ title }, body) => `:::{tab-item} ${title}\n\n${body}\n:::`,
    code({ lang, value, title, lines }) {
      if (!title && !lines) return fence(lang ?? "", value);
      return fence(
        `{code-block} ${lang}`,
        `${title ? `:caption: ${title}\n` : ""}${lines ? ":linenos:\n" : ""}\n${value}`,
      );
    },
  },
  files: (pages) => ({
    ...eachPage(pages, (name) => `source/${name}.md`, withHeading),
    "source/index.md": `# Harbour\n\n${fence("{toctree}", pages.map(({ name }) => name).join("\n"))}`,
    "source/conf.py": `project = "Harbour"
extensions = ["myst_parser", "sphinx_design"]
myst_enable_extensions = ["colon_fence", "dollarmath", "strikethrough", "tasklist"]
`,
  }),
  command: ["sphinx-build", "source", "out"],
};

const Jekyll = {
  lacks: ["callouts", "tabs", "code tabs", "code titles"],
  dialect: {
    inlineMath: ({ value }) => `$$${value}$$`,
    details: ({ title }, body) => `<details markdown="1">\n<summary>${title}</summary>\n\n${body}\n\n</details>`,
    code: ({ lang, value, lines }) =>
      lines ? `{% highlight ${lang} linenos %}\n${value}\n{% endhighlight %}` : fence(lang ?? "", value),
  },
  files: (pages) => ({
    ...eachPage(pages, (name) => `${name}.md`, withFrontMatter),
    "index.md": "---\n---\n",
    // Jekyll leaves it to the site to load a typesetter.
    "_includes/head.html": '<head><meta charset="utf-8">{% seo %}<script src="/mathjax.js"></script></head>',
    "_config.yml": json({
      title: "Harbour",
      theme: "minima",
      destination: "out",
      defaults: [{ scope: { path: "" }, values: { layout: "page" } }],
    }),
  }),
  command: ["jekyll", "build"],
};

export const GENERATORS = { VitePress, MkDocs, Hugo, Docusaurus, Starlight, Sphinx, Jekyll };
