// Debian's manuals that come both as a PDF and as HTML, by package. `content` selects an HTML file's own text.
// The reader was written with those marked `isTuned` at hand. Its output for the others is only ever scored.
export const DOCUMENTS = [
  {
    name: "developers-reference",
    isTuned: true,
    pdf: "/usr/share/developers-reference/developers-reference.pdf",
    folder: "/usr/share/developers-reference",
    files: /^(?!developers-reference|search).*\.html$/,
    content: "[role=main]",
  },
  {
    name: "debian-reference-en",
    isTuned: true,
    pdf: "/usr/share/debian-reference/debian-reference.en.pdf",
    folder: "/usr/share/debian-reference",
    files: /\.en\.html$/,
    content: "body > div:not(.navheader, .navfooter)",
    // The HTML has `Section 7.6, “Sandbox”` where the PDF has `Section 7.6`, so no reader can get those words.
    unprinted: /, “.*”$/s,
  },
  {
    name: "nettle-dev",
    pdf: "/usr/share/doc/nettle-dev/nettle.pdf.gz",
    folder: "/usr/share/doc/nettle-dev",
    files: /^nettle\.html$/,
    content: "body",
    navigation: ".header",
  },
  {
    name: "bzip2",
    pdf: "/usr/share/doc/bzip2/manual.pdf.gz",
    folder: "/usr/share/doc/bzip2",
    files: /^manual\.html$/,
    content: "body",
  },
  {
    name: "valgrind",
    pdf: "/usr/share/doc/valgrind/valgrind_manual.pdf.gz",
    folder: "/usr/share/doc/valgrind/html",
    files: /\.html$/,
    content: "body",
    navigation: ".nav",
  },
];
