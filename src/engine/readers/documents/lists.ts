/** Nests list items that come one after another, each with only its indent. The methods return the tags to write. */
export class Lists {
  private readonly open: { indent: number; tag: "ol" | "ul"; number: number | null }[] = [];

  /** Closes the lists that are indented this far or further, or all of them. */
  close(indent = Number.NEGATIVE_INFINITY): string {
    let html = "";
    while (this.open.length > 0 && this.open.at(-1)!.indent >= indent) html += `</li></${this.open.pop()!.tag}>`;
    return html;
  }

  /** Starts an item. `number` is null for a bullet. Indents that differ by less than `slack` count as one. */
  item(indent: number, number: number | null, slack = 0.5): string {
    const deeper = this.close(indent + slack);
    const list = this.open.at(-1);
    if (list && list.indent > indent - slack && list.number === (number === null ? null : number - 1)) {
      list.number = number;
      return `${deeper}</li><li>`;
    }
    const closed = deeper + this.close(indent - slack);
    this.open.push({ indent, tag: number === null ? "ul" : "ol", number });
    return `${closed}${number === null ? "<ul>" : `<ol start="${number}">`}<li>`;
  }
}
