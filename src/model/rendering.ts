/** How a rendered page differs from the HTML that the server sent. */
export interface ScriptChanges {
  /** The words of the rendered page's content, and how many of them the HTML's content lacks. */
  words: number;
  addedWords: number;
  /** How many targets on the page's own host only scripts link to. */
  addedLinks: number;
  firstAddedLink?: string;
  /** The head's tags before any script ran. */
  raw: { title: string | null; description: string | null; canonical: string | null; robots: string[] };
}

/** Opens the note of a page that a script's error left empty. */
export const SCRIPT_FAILED = "A script failed: ";
