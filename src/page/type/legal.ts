const LAW =
  "impressum|imprint|datenschutz(?:erkl(?:ae|ä|a)rung|hinweise?|bestimmungen|richtlinie|informationen?)?|privacy|terms|agbs?";
const CONTACT = "contacts?|kontakt(?:formular)?";
const SUBJECT = `${LAW}|${CONTACT}|about|(?:ue|ü|u)ber-?uns`;
/** Words that may stand beside the subject. "terms-of-use" is a legal page, but "contact-lenses" is not. */
const COMPANION =
  "policy|policies|notice|statement|of|and|und|use|service|sale|conditions?|us|me|our|the|company|form|page|info|information|details|legal|cookies?|data|general|website|site|en|de|\\d";
const WORD = `(?:${SUBJECT}|${COMPANION})`;
const OWNER_PAGE = new RegExp(`^(?:(?:${COMPANION})-?){0,3}(?:${SUBJECT})(?:-?${WORD}){0,5}$`);

/** Tells an imprint, privacy or terms page, a contact page and an about page, by the last segment of the path. */
export function ownerPageType(url: string): "legal" | "contact" | "about" | undefined {
  const path = url.replace(/^[a-z]+:\/\/[^/]*|[?#].*/gi, "").toLowerCase();
  const segment = path.split("/").findLast((part) => part && !/^(index|default)\.\w+$/.test(part)) ?? "";
  if (segment.length > 80) return undefined;
  const name = segment
    .replace(/(\.[a-z]{2}(-[a-z]{2})?)?\.(s?html?|php|aspx?|jsp)$/, "")
    .replaceAll("%c3%a4", "ä")
    .replace(/%c3%(bc|9c)/g, "ü")
    .replace(/(%20|%26|[_+&-])+/g, "-");
  if (!OWNER_PAGE.test(name)) return undefined;
  return name.match(LAW) ? "legal" : name.match(CONTACT) ? "contact" : "about";
}

/** The sitemap and the exports treat all three kinds as legal pages. */
export const isLegalPage = (url: string): boolean => ownerPageType(url) !== undefined;
