/** The quote, list and task marks at the start of a line. */
export const MARKERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?= |$)))*[ \t]*(?:\[[ x]\] )?/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;

/** Tells which lines of the markdown that Sitewalk writes are code. Give it every line, in order. */
export class Fences {
  /** How many characters of each line of the open code block belong to the list or quote around it. */
  indent = 0;
  private marks: string | null = null;

  next(line: string): "text" | "opening" | "code" | "closing" {
    if (this.marks !== null) {
      const code = line.slice(this.indent);
      if (!code.startsWith(this.marks) || !/^(`+|~+)$/.test(code.trimEnd())) return "code";
      this.marks = null;
      return "closing";
    }
    if (!line.includes("```") && !line.includes("~~~")) return "text";
    this.indent = MARKERS.exec(line)![0].length;
    this.marks = FENCE.exec(line.slice(this.indent))?.[0] ?? null;
    return this.marks === null ? "text" : "opening";
  }
}
