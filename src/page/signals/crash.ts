// Finds the message that a program prints when it fails while it writes a page.
import type { Marks } from "./marks";

/** Nothing much follows such a message, so only the end of the HTML is searched. */
const TAIL = 4000;
const CRASH =
  /(?:Fatal|Parse) error(?:<\/b>)?: |Error: Call to (?:undefined|a member) |Uncaught [\w\\]*(?:Error|Exception)|Stack trace:\s+#0 |Traceback \(most recent call last\)|Server Error in '\/|There has been a critical error on|Error establishing a database connection|(?:Error|Exception): [^\n<]{1,200}(?:\n|<br>)(?:\s|&nbsp;)+at /;
const PAGE_GOES_ON = /<\/(p|div|pre|code|li|blockquote|main|article|body)>/i;

/** An article may quote such a message. A real one breaks the page off, or comes as a bare page of its own. */
export function findCrash(html: string, { words, links }: { words: number; links: number }, marks: Marks): void {
  const tail = html.slice(-TAIL);
  const start = tail.search(CRASH);
  if (start < 0) return;
  const message = tail.slice(start);
  // A second head or body is an error page that was written into the page that failed.
  const isBare = words < 120 && (links < 3 || marks.all.structure !== undefined);
  if (isBare || !PAGE_GOES_ON.test(message))
    marks.add("crash", message.split(/\n|<\/(?:title|h\d|p)>/, 1)[0]!.replace(/<[^<>]*>/g, ""));
}
