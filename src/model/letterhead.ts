import { Problem } from "./problem";

/** What a consultant puts on a report. */
export interface Letterhead {
  /** A `data:` URL, as `logoUrl` makes it. */
  logo?: string;
  /** Who prepared the report. */
  name?: string;
  /** Plain text, whose lines are kept. */
  note?: string;
}

export const LETTERHEAD_LIMITS = { logoBytes: 1_000_000, name: 200, note: 10_000 } as const;

/** How each kind of image starts, when its bytes are read as Latin-1. */
const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "image/svg+xml": /^(\xef\xbb\xbf)?\s*<(\?xml|!--|!DOCTYPE svg|svg\b)/,
};

export const LOGO_TYPES = Object.keys(SIGNATURES);

/** Turns an image file into a `data:` URL. Its type comes from its bytes, since a file's name may be wrong. */
export function logoUrl(bytes: Uint8Array, fileName: string): string {
  if (bytes.length > LETTERHEAD_LIMITS.logoBytes)
    throw new Problem("too-large", `${fileName} is over 1 MB. Save the logo at a smaller size.`);
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const type = LOGO_TYPES.find((it) => SIGNATURES[it]!.test(binary));
  if (!type || (type === "image/svg+xml" && !binary.includes("<svg")))
    throw new Problem("invalid", `${fileName} is not a PNG, JPEG, GIF, WebP or SVG image.`);
  return `data:${type};base64,${btoa(binary)}`;
}
