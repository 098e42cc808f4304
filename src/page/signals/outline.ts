import type { Signals } from "../../model/signals";
import { excerpt, type Marks } from "./marks";

/** Watches headings. */
export class Outline {
  longest: Signals["heading"];
  /** The open heading's level, or 0. */
  level = 0;
  text = "";
  private before = 0;
  private hasH1 = false;
  private hasLogo = false;
  /** The open heading is, or holds, a link to another page from outside the main content. */
  leadsAway = false;
  headline: Signals["headline"];

  constructor(private readonly marks: Marks) {}

  open(level: number): void {
    this.level = level;
    this.text = "";
  }

  /** `isNamed`: it has text, or an image with a name. `isAside`: it heads a menu or the like, not the content. */
  close(isNamed: boolean, isHidden: boolean, isAside: boolean): void {
    const { level, before, marks } = this;
    this.level = 0;
    if (level === 0) return;
    if (level === 1 && isNamed) this.closeH1();
    if (isHidden) return;
    if (!isNamed) {
      marks.add("headingEmpty", `an empty <h${level}>`);
      return;
    }
    if (isAside && level > 1) return;
    if (before > 0 && level > before + 1) marks.add("headingSkip", `<h${level}> follows <h${before}>: ${this.text}`);
    this.before = level;
    if (level > 2 || this.text.length <= (this.longest?.[0] ?? 40)) return;
    const text = this.text.replace(/[\s¶]+/g, " ").trim();
    if (text.length > (this.longest?.[0] ?? 40)) this.longest = [text.length, excerpt(text, 80)];
  }

  private closeH1(): void {
    if (this.leadsAway && !this.hasH1) {
      this.hasLogo = true;
      this.marks.add("logoH1", this.text);
      return;
    }
    if (this.hasLogo && !this.hasH1) this.headline = excerpt(this.text, 200);
    this.hasH1 = true;
  }

  finish(): void {
    if (!this.hasH1 && !this.hasLogo) this.marks.add("noH1", "no <h1> with text");
  }
}
