export const DAY_MS = 86_400_000;

const ISO =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const MAIL = /^(?:[a-z]+,? )?(\d\d?) ([a-z]{3})[a-z]* (\d{4}|\d\d)(?: (\d\d?:\d\d(?::\d\d)?)(?: (\S+))?)?$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const ZONES: Record<string, string> = {
  UT: "Z",
  EDT: "-04",
  EST: "-05",
  CDT: "-05",
  CST: "-06",
  MDT: "-06",
  MST: "-07",
  PDT: "-07",
  PST: "-08",
};

const two = (digits = "0"): string => digits.padStart(2, "0");

/** Rewrites a date of RSS or HTTP, such as "Tue, 3 Jun 2025", in ISO order. Any other text is returned unchanged. */
function fromMail(text: string): string {
  const [, day, month, year, time, zone = ""] = MAIL.exec(text) ?? [];
  if (!year) return text;
  const fullYear = year.length === 4 ? year : `${Number(year) < 70 ? 20 : 19}${year}`;
  const date = `${fullYear}-${MONTHS.indexOf(month!.toLowerCase()) + 1}-${day}`;
  const offset = ZONES[zone.toUpperCase()] ?? (/^(Z|UTC|GMT|[+-][\d:]+)$/i.test(zone) ? zone : "");
  return time ? `${date}T${time}${offset}` : date;
}

/** Converts a date to a form that the sitemap schema accepts, or returns null. A time without a zone is dropped. */
export function w3cDate(text: string): string | null {
  if (text.length > 100) return null;
  const match = ISO.exec(fromMail(text.trim().replace(/\s+/g, " ")));
  if (!match) return null;
  const [, year, month, day, hour, minute, second, fraction = "", zone] = match;
  const date = `${year}-${two(month)}-${two(day)}`;
  // Year 1 is how some frameworks write "never".
  if (Number(year) < 1000 || new Date(date).getUTCDate() !== Number(day)) return null;
  if (!hour) return date;
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 59) return null;
  if (!zone) return date;
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${two(zone.slice(3).replace(":", ""))}` : "Z";
  if (!/^(Z|.(0\d|1[0-3]):[0-5]\d|.14:00)$/.test(offset)) return null;
  return `${date}T${two(hour)}:${minute}:${two(second)}${fraction.replace(",", ".")}${offset}`;
}
