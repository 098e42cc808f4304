import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/**
 * Debian's manuals. `folder` is under /usr/share. `content` selects the template's content element, and `navigation`
 * the template's own parts inside it. The model is fitted on some pages of those marked `tuned`.
 */
export const MANUALS = [
  {
    name: "python-django-doc",
    generator: "Sphinx, own theme",
    folder: "doc/python-django-doc/html",
    content: "#yui-main",
    tuned: true,
  },
  { name: "python3.11-doc", generator: "Sphinx", folder: "doc/python3.11/html", content: "div.body", tuned: true },
  {
    name: "postgresql-doc-15",
    generator: "DocBook",
    folder: "doc/postgresql-doc-15/html",
    content: "body",
    navigation: ".navheader, .navfooter",
    tuned: true,
  },
  {
    name: "apache2-doc",
    generator: "Own XSLT",
    folder: "doc/apache2-doc/manual/en",
    content: "#page-content",
    tuned: true,
  },
  {
    name: "sqlite3-doc",
    generator: "Own scripts",
    folder: "doc/sqlite3",
    content: "body",
    navigation: "body > .nosearch:has(.mainmenu)",
    tuned: true,
  },
  {
    name: "octave-doc",
    generator: "Texinfo",
    folder: "doc/octave/octave.html",
    content: "body",
    navigation: "div.header",
    tuned: true,
  },
  {
    name: "libjsoncpp-doc",
    generator: "Doxygen",
    folder: "doc/libjsoncpp-doc",
    content: ".header, .contents",
    tuned: true,
  },
  { name: "git-doc", generator: "AsciiDoc", folder: "doc/git-doc", content: "#header, #content" },
  {
    name: "debian-handbook",
    generator: "Publican",
    folder: "doc/debian-handbook/html/en-US",
    content: "body",
    navigation: "#banner, #title, .docnav",
    paragraph: "p, div.para",
  },
  { name: "nodejs-doc", generator: "Own scripts", folder: "doc/nodejs/api", content: "#apicontent" },
  {
    name: "libglib2.0-doc",
    generator: "GTK-Doc",
    folder: "gtk-doc/html/glib",
    content: "body",
    navigation: "table.navigation, .footer",
  },
  { name: "mkdocs-doc", generator: "MkDocs", folder: "doc/mkdocs/html", content: "[role=main]" },
  { name: "cargo-doc", generator: "rustdoc", folder: "doc/cargo/doc/syn", content: "#main-content" },
  {
    name: "libcommons-lang3-java-doc",
    generator: "Javadoc",
    folder: "doc/libcommons-lang3-java/api",
    content: "main",
    paragraph: "p, div.block",
  },
  { name: "libghc-aeson-doc", generator: "Haddock", folder: "doc/libghc-aeson-doc/html", content: "#content" },
  {
    name: "erlang-doc",
    generator: "erl_docgen",
    folder: "doc/erlang-doc/lib/stdlib-4.2/doc/html",
    content: "#content",
  },
];

/** A manual's pages in the order of their names. Symbolic links are left out, since they are copies. */
export function pagesOf({ name, folder }, share) {
  const root = join(share, folder);
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".html"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({
      url: new URL(relative(root, path), `https://${name}.example/`).href,
      contentType: "text/html",
      read: () => readFileSync(path),
    }));
}
