import type { Attributes } from "../attributes";

/** Reads one `math` element: its TeX source if it has one, and its plain signs. */
export class Formula {
  tex: string;
  plain = "";
  private target: "tex" | "plain" | null = "plain";

  constructor(attributes: Attributes) {
    this.tex = attributes.get("alttext") ?? "";
  }

  open(name: string, attributes: Attributes): void {
    const encoding = attributes.get("encoding") ?? "";
    if (name.startsWith("annotation")) this.target = this.tex === "" && encoding.includes("tex") ? "tex" : null;
  }

  text(text: string): void {
    if (this.target && this[this.target].length < 10_000) this[this.target] += text;
  }
}
