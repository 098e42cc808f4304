import { hash53 } from "../model/hash";
import { hostOf } from "../web/url";
import { readable } from "./escape";

// Windows allows 260 characters for the whole path, and Linux 255 bytes for a name.
const NAME_CHARACTERS = 60;
const FOLDER_CHARACTERS = 120;

function safeName(segment: string): string {
  const cleaned = readable(segment)
    .normalize("NFC")
    .replace(/[^\p{L}\p{N}\p{M}_.,=+@()-]+/gu, "-");
  const name = [...cleaned.replace(/^[.-]+/, "")]
    .slice(0, NAME_CHARACTERS)
    .join("")
    .replace(/[.-]+$/, "");
  return name.replace(/^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\.|$)|$)/i, "_");
}

/** Gives each URL a markdown file's path that mirrors it, and that is safe and unique on Windows, macOS and Linux. */
export function fileNamer(startUrl: string): (url: string) => string {
  const lastCopy = new Map<number, number>();
  const keyOf = (path: string): number => hash53(path.normalize("NFKC").toUpperCase().toLowerCase());
  return (url) => {
    const [, path = "", query] = /^[^/]*\/\/[^/]*([^?]*)(?:\?(.*))?/s.exec(url) ?? [];
    const segments = path.split("/");
    const leaf = segments.pop()!.replace(/\.(x?html?|php|aspx?|jsp|md)$/i, "") || "index";
    if (hostOf(url) !== hostOf(startUrl)) segments.unshift(hostOf(url));
    let folder = "";
    for (const segment of segments.filter(Boolean)) {
      // Only files end in .md, so that no folder takes a file's name.
      const name = safeName(segment).replace(/\.md$/i, "_md");
      if (folder.length + name.length >= FOLDER_CHARACTERS) break;
      folder += `${name}/`;
    }
    const stem = folder + safeName(query ? `${leaf}-${query}` : leaf);
    const key = keyOf(stem);
    const copy = (lastCopy.get(key) ?? 0) + 1;
    lastCopy.set(key, copy);
    // No safe name holds a tilde, so a numbered name cannot clash with another page's.
    return copy === 1 ? `${stem}.md` : `${stem}~${copy}.md`;
  };
}
