// Visitors' addresses are never stored. A log's own address fields are not read at all, but a URL's query or a column
// of a CSV file can hold an address too.

const IPV4 = String.raw`(?<![\d.])((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)(?![\d.])`;
const COLON = "(:|%3a)";
const IPV6 = `([\\da-f]{1,4}${COLON}){7}[\\da-f]{1,4}|[\\da-f]{1,4}(${COLON}[\\da-f]{1,4}){0,6}${COLON}{2}([\\da-f]{1,4}${COLON}?){0,6}`;
/** The lookahead spares the names of images for dense screens, such as logo@2x.png. */
const EMAIL = String.raw`[\w.+-]{1,64}(@|%40)(?!\d+(\.\d+)?x\b)[\w-]{1,63}(\.[\w-]{1,63})*\.[a-z]{2,}`;

const WHOLE_IP = new RegExp(`^\\[?(${IPV4}|${IPV6}|::1)\\]?(:\\d+)?$`, "i");
const IN_QUERY = new RegExp(`${IPV4}|${IPV6}|${EMAIL}`, "gi");
/** A version such as `?ver=6.4.1.2` looks like an IP address. */
const VERSION = /^(v|ver|version)=/i;
/** In a path, only a whole segment counts, so that /app-1.2.3.4.zip stays as it is. */
const IN_PATH = new RegExp(`(?<=/)(${IPV4}|${IPV6}|${EMAIL})(?=/|$)`, "gi");

export const isIpAddress = (cell: string): boolean => WHOLE_IP.test(cell.trim());

/** Replaces the IP and email addresses in a path and its query with "hidden". */
export function withoutAddresses(target: string): string {
  if (!/\d\.\d|[:@]|%(3a|40)/i.test(target)) return target;
  const [path, ...query] = target.split("?");
  const hidden = (part: string): string =>
    part
      .split("&")
      .map((pair) => (VERSION.test(pair) ? pair : pair.replace(IN_QUERY, "hidden")))
      .join("&");
  return [path!.replace(IN_PATH, "hidden"), ...query.map(hidden)].join("?");
}
