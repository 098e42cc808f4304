const SUBJECT =
  "impressum|imprint|datenschutz(?:erkl(?:ae|ä|a)rung|hinweise?|bestimmungen|richtlinie|informationen?)?|privacy|terms|agbs?|contacts?|about|kontakt(?:formular)?|(?:ue|ü|u)ber-?uns";
/** Words that may stand beside the subject. "terms-of-use" is a legal page, but "contact-lenses" is not. */
const COMPANION =
  "policy|policies|notice|statement|of|and|und|use|service|sale|conditions?|us|me|our|the|company|form|page|info|information|details|legal|cookies?|data|general|website|site|en|de|\\d";
const WORD = `(?:${SUBJECT}|${COMPANION})`;
const LEGAL = new RegExp(`^(?:(?:${COMPANION})-?){0,3}(?:${SUBJECT})(?:-?${WORD}){0,5}$`);

/** Whether a URL is an imprint, privacy, terms, contact or about page, judged by the last segment of its path. */
export function isLegalPage(url: string): boolean {
  const path = url.replace(/^[a-z]+:\/\/[^/]*|[?#].*/gi, "").toLowerCase();
  const segment = path.split("/").findLast((part) => part && !/^(index|default)\.\w+$/.test(part)) ?? "";
  if (segment.length > 80) return false;
  const name = segment
    .replace(/(\.[a-z]{2}(-[a-z]{2})?)?\.(s?html?|php|aspx?|jsp)$/, "")
    .replaceAll("%c3%a4", "ä")
    .replace(/%c3%(bc|9c)/g, "ü")
    .replace(/(%20|%26|[_+&-])+/g, "-");
  return LEGAL.test(name);
}
