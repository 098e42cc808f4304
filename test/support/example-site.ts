import { hash32 } from "../../src/model/hash";

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "strict-transport-security": "max-age=31536000",
  "content-security-policy": "default-src 'self'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
};
const TYPES = {
  txt: "text/plain",
  xml: "application/xml",
  js: "text/javascript",
  webp: "image/webp",
  ico: "image/x-icon",
  png: "image/png",
  svg: "image/svg+xml",
};
const FILES = { "/llms.txt": "# Hill Gear\n", "/icon.svg": "<svg/>", "/preview.png": "PNG" };

/** Words that no other path has. */
function prose(path, count) {
  const words = Array.from({ length: count }, (_, n) => `w${hash32(path, n).toString(36).slice(0, 5)}`);
  return words.join(" ");
}

/** A page with no fault but those that `page` gives it. */
function pageHtml(url, page, menu) {
  const path = url.pathname + url.search;
  const name = hash32(path).toString(36);
  const {
    title = `Walking gear for the hills, part ${name}`,
    description = `Boots, coats and maps for long days in the hills, tested in all weathers. This is part ${name}.`,
    canonical = url.href,
    h1 = `Part ${name}`,
    lang = "en",
    viewport = "width=device-width, initial-scale=1",
    text = 220,
    head = "",
    body = "",
    edit,
  } = page;
  const unless = (value, html) => (value === null ? "" : html);
  const html = `<!doctype html><html${unless(lang, ` lang="${lang}"`)}><head><meta charset="utf-8">
${unless(title, `<title>${title}</title>`)}${unless(canonical, `<link rel="canonical" href="${canonical}">`)}
${unless(viewport, `<meta name="viewport" content="${viewport}">`)}${unless(description, `<meta name="description" content="${description}">`)}
<link rel="icon" href="/icon.svg"><meta name="twitter:card" content="summary"><meta property="og:title" content="Hill Gear">
<meta property="og:description" content="Gear"><meta property="og:image" content="~/preview.png">
${path === "/" ? '<script type="application/ld+json">{"@context":"https://schema.org","@type":"WebSite"}</script>' : ""}${head}</head>
<body><nav>${menu.map((href) => `<a href="${href}">Hill gear</a>`).join(" ")}</nav>
<main>${unless(h1, `<h1>${h1}</h1>`)}<p>${typeof text === "number" ? prose(path, text) : text}</p>${body}</main></body></html>`;
  return edit ? html.replace(...edit) : html;
}

/** Turns a rule's example into a function from a request to an answer. No answer is a failed connection. */
export function exampleSite(example) {
  const {
    origin = "https://site.test",
    all = {},
    site = {},
    robots = "",
    sitemap = "",
    options = {},
    lighthouse,
    ...own
  } = example;
  const rooted = (text) => text.replaceAll("~/", `${origin}/`);
  const usual = { linked: true, listed: true };
  const pages = {
    ...site,
    "/": { ...usual, ...site["/"] },
    "/a": { ...usual, ...own },
    "/b": { ...usual, ...site["/b"] },
  };
  const paths = (flag) => Object.keys(pages).filter((path) => pages[path][flag]);
  const entry = (path) =>
    `<url><loc>~${path.replaceAll("&", "&amp;")}</loc>${pages[path].lastmod ? `<lastmod>${pages[path].lastmod}</lastmod>` : ""}</url>`;
  const files = {
    ...FILES,
    "/robots.txt": `Sitemap: ~/sitemap.xml\nUser-agent: *\nDisallow:\n${robots}`,
    "/sitemap.xml": `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths("listed").map(entry).join("")}${sitemap}</urlset>`,
  };

  const hosts = new Set(Object.keys(pages).map((key) => URL.parse(key)?.origin));

  function find(url) {
    const path = url.pathname + url.search;
    if (url.origin === "https://pagespeed.test")
      return pages[`${url.origin}/`] ?? { raw: JSON.stringify({ lighthouseResult: { audits: lighthouse } }) };
    if (url.origin !== origin) return pages[url.href] ?? { status: hosts.has(url.origin) ? 404 : 0 };
    const tagged = /gclid|utm_|SESSID/.test(path) ? pages[url.pathname] : undefined;
    return pages[path] ?? tagged ?? (path in files ? { raw: files[path] } : (pages["*"] ?? { status: 404 }));
  }

  const asked = new Set();
  async function answer(request) {
    const url = new URL(request.url);
    const usual = find(url);
    const found = usual.first && !asked.has(url.href) ? usual.first : usual;
    asked.add(url.href);
    const { raw, to, status = to ? 301 : 200, delayMs } = found;
    if (status === 0) return null;
    if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
    const type = raw !== undefined && TYPES[url.pathname.split(".").at(-1)];
    const given = {
      ...HEADERS,
      ...(type && { "content-type": type, "cache-control": "max-age=86400" }),
      ...(to && { location: to }),
      ...all.headers,
      ...found.headers,
    };
    if (request.headers.get("accept")?.startsWith("text/markdown"))
      given["content-type"] = all.markdownType ?? "text/markdown";
    const menu = url.pathname + url.search === "/" ? paths("linked") : ["/", "/a", "/b"];
    const text = rooted(raw ?? (status === 200 ? pageHtml(url, { ...all, ...found }, menu) : "No"));
    const bytes = new TextEncoder().encode(text);
    const headers = Object.entries({ ...given, "content-length": String(bytes.length) }).flatMap(([name, value]) =>
      value === null ? [] : [[name, rooted(value)]],
    );
    return new Response(request.method === "HEAD" ? null : bytes, { status, headers });
  }

  return {
    answer,
    options: {
      url: options.mode === "list" ? undefined : `${origin}/`,
      ...JSON.parse(rooted(JSON.stringify(options))),
    },
  };
}
