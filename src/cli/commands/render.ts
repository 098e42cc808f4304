import type { Command } from "commander";
import type { ExportSource } from "../../tables/source";
import { addOutputFlags, type Exporter, type OutputFlags, targetsOf, writeTargets } from "../exports";

const savedExporter = (source: ExportSource): Exporter => ({
  completeness: async () => source.summary.completeness,
  async open({ format, letterhead, text }, part) {
    const { sitemapParts, writeExport } = await import("../../export/write");
    if (format === "pdf") {
      const { printPdf } = await import("../../local/printer");
      return { body: [await printPdf(writeExport("html", source, { letterhead }))], parts: 0 };
    }
    const parts = format === "sitemap" && !part ? await sitemapParts(source) : 0;
    return { body: writeExport(format, source, { ...text, part, letterhead }), parts };
  },
});

export function render(program: Command): void {
  const command = program
    .command("render")
    .description("Write a saved JSON export in another format, with no network")
    .argument("<file>", "The JSON export; - is stdin");
  addOutputFlags(command, { all: false }).action(async (file: string, flags: OutputFlags) => {
    const targets = targetsOf({ output: ["-"], ...flags }, file)!;
    const { openSaved } = await import("../saved");
    await writeTargets(targets, savedExporter(await openSaved(file)));
  });
}
