import type { DocumentFacts } from "../../model/page";
import { routeOf } from "../../web/url";
import type { Checkpoint } from "../checkpoint";
import type { FetchResult } from "../fetch-result";
import { NoBrowser } from "../services";
import type { BrowserReader } from "./browser-reader";
import { rendersAll } from "./empty-pages";
import type { RawPage, RenderingParts } from "./raw-page";
import { isPlain, noteTrial, scriptsAdd, templateOf } from "./templates";

interface RendererParts extends RenderingParts {
  checkpoint: Pick<Checkpoint, "templateTrials" | "whyNoBrowser">;
}

/** Decides which pages need their scripts run, and has those read again from the browser. */
export class Renderer {
  private reader: Promise<BrowserReader> | null = null;
  /** The checkpoint keeps the reason, but a crawl that is loaded again asks for a browser once more. */
  private hasNoBrowser = false;

  constructor(private readonly parts: RendererParts) {}

  /** Whether an unchanged response proves a page unchanged. It does not if scripts may bring the content. */
  trustsHtml({ shell, rendered, mayNeedScripts }: DocumentFacts): boolean {
    return (
      this.parts.options.javascript === "never" ||
      !(rendersAll(this.parts.options) || shell || rendered || mayNeedScripts)
    );
  }

  /** The result for a page: the raw one where its HTML is enough, and otherwise what the browser shows. */
  async resultOf(raw: RawPage): Promise<FetchResult> {
    const { options, checkpoint } = this.parts;
    const { url } = raw.response;
    const { read } = raw.result;
    if (options.javascript === "never") return raw.result;
    if (rendersAll(options) || read.document.shell || routeOf(url)) return this.render(raw);
    if (!read.document.mayNeedScripts) return raw.result;
    const template = templateOf(url, read);
    if (isPlain(checkpoint.templateTrials ?? {}, template)) return raw.result;
    const result = await this.render(raw);
    const hasAdded = result.kind !== "page" || scriptsAdd(read, result.read!);
    const isTrial = result !== raw.result && (result.kind === "page" || result.kind === "redirect");
    return isTrial ? { ...result, trial: { template, hasAdded, raw: raw.result } } : result;
  }

  /**
   * Learns from a result, in queue order. A page may have been rendered while the trials before it were under way. If
   * they have since shown its template to be plain, its raw result counts, as it would have without the overlap.
   */
  readonly settle = (result: FetchResult): FetchResult => {
    if ((result.kind !== "page" && result.kind !== "redirect") || !result.trial) return result;
    const { template, hasAdded, raw } = result.trial;
    const { checkpoint } = this.parts;
    checkpoint.templateTrials ??= {};
    if (isPlain(checkpoint.templateTrials, template)) return raw;
    noteTrial(checkpoint.templateTrials, template, hasAdded);
    return result;
  };

  /** Gives the raw result if there is no browser. */
  private async render(raw: RawPage): Promise<FetchResult> {
    if (this.hasNoBrowser) return raw.result;
    // A crawl of a static site never loads the browser's code.
    this.reader ??= import("./browser-reader").then(({ BrowserReader }) => new BrowserReader(this.parts));
    try {
      return await (await this.reader).resultOf(raw);
    } catch (error) {
      if (!(error instanceof NoBrowser)) throw error;
      this.hasNoBrowser = true;
      this.parts.checkpoint.whyNoBrowser = error.message;
      return raw.result;
    }
  }

  close(): void {
    void this.reader?.then((reader) => reader.close());
  }
}
