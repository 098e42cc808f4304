import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { hostOf } from "../../web/url";
import { titleOf } from "../article";
import { clip, escapeMarkdown, markdownUrl, readable } from "../escape";
import { partialMarkdown } from "../partial";

/** How much of the later sections may wait in memory while one is written. A larger site is read more than once. */
const HELD_CHARACTERS = 4_000_000;
const MOST_SECTIONS = 200;
// No folder has a slash in its name, so these two keys cannot clash with a folder's.
const MAIN = "/Pages";
const OPTIONAL = "/Optional";

/** The site's name and summary, from its start page. */
export async function llmsHead(source: ExportSource): Promise<string> {
  const { startUrl } = source.summary;
  let first: ExportPage | undefined;
  for await (const batch of source.pages()) {
    first = batch[0];
    if (first) break;
  }
  const start = first?.url === startUrl ? first : undefined;
  const name = escapeMarkdown(start?.title ?? "") || escapeMarkdown(hostOf(startUrl));
  const about = escapeMarkdown(start?.description ?? "") || `The pages of ${escapeMarkdown(startUrl)}`;
  const notice = partialMarkdown(source.summary);
  // At the start of a line these would open a heading, a quote or a list.
  return `# ${name}\n\n> ${about.replace(/^(?=[#>+-])|^\d+(?=[.)] )/, "$&\\")}\n${notice && `\n${notice}`}`;
}

/** The first path segment below the start URL's directory, or another host's name. */
function folderOf(page: ExportPage, startUrl: string): string {
  if (page.isLegal) return OPTIONAL;
  if (hostOf(page.url) !== hostOf(startUrl)) return hostOf(page.url);
  const base = /^[^?]*\//.exec(startUrl)![0];
  const path = page.url.slice(page.url.startsWith(base) ? base.length : page.url.indexOf("/", 8) + 1);
  return /^[^/?]*/.exec(path)![0] || MAIN;
}

function heading(folder: string): string {
  const words =
    readable(folder)
      .replace(/^\/|[-_+]+/g, " ")
      .trim() || folder;
  const name = words.includes(".") ? words : words[0]!.toUpperCase() + words.slice(1);
  // Readers of llms.txt skip the section called Optional, so a folder of that name needs another heading.
  return `\n## ${escapeMarkdown(name === "Optional" && folder !== OPTIONAL ? `/${folder}` : name)}\n\n`;
}

function entry(page: ExportPage): string {
  const note = escapeMarkdown(clip(page.description ?? "", 300));
  return `- [${escapeMarkdown(clip(titleOf(page), 200))}](${markdownUrl(page.url)})${note && `: ${note}`}\n`;
}

/** Each section's estimated length, ordered by its highest priority. A folder needs two pages to be a section. */
async function sectionsOf(source: ExportSource): Promise<Map<string, number>> {
  const folders = new Map<string, { pages: number; length: number; priority: number }>();
  for await (const batch of source.pages()) {
    for (const page of batch) {
      const name = folderOf(page, source.summary.startUrl);
      const folder = folders.get(name) ?? { pages: 0, length: 0, priority: 0 };
      folder.pages++;
      folder.length += page.url.length + (page.title ?? page.url).length + (page.description?.length ?? 0);
      folder.priority = Math.max(folder.priority, page.priority);
      folders.set(name, folder);
    }
  }
  const named = [...folders]
    .filter(([name, { pages }]) => pages > 1 && name !== MAIN && name !== OPTIONAL)
    .sort(([, a], [, b]) => b.priority - a.priority || b.pages - a.pages)
    .slice(0, MOST_SECTIONS)
    .map(([name, { length }]) => [name, length] as const);
  return new Map([[MAIN, 0], ...named, [OPTIONAL, folders.get(OPTIONAL)?.length ?? 0]]);
}

/** Groups the sections into passes over the pages. A pass streams its first section, and keeps the others in memory. */
function passesOf(sections: Map<string, number>): string[][] {
  const passes: string[][] = [];
  let held = Number.POSITIVE_INFINITY;
  for (const [name, length] of sections) {
    held += length;
    if (held > HELD_CHARACTERS) {
      passes.push([]);
      held = 0;
    }
    passes.at(-1)!.push(name);
  }
  return passes;
}

/** An llms.txt, as llmstxt.org lays it out. */
export async function* write(source: ExportSource): AsyncIterable<string> {
  yield await llmsHead(source);
  const sections = await sectionsOf(source);
  for (const names of passesOf(sections)) {
    const held = new Map(names.map((name) => [name, [] as string[]]));
    const opened = new Set<string>();
    const release = (name: string): string => {
      const lines = held.get(name)!.splice(0).join("");
      if (!lines || opened.has(name)) return lines;
      opened.add(name);
      return heading(name) + lines;
    };
    for await (const batch of source.pages([], "priority")) {
      for (const page of batch) {
        const folder = folderOf(page, source.summary.startUrl);
        held.get(sections.has(folder) ? folder : MAIN)?.push(entry(page));
      }
      yield release(names[0]!);
    }
    for (const name of names) yield release(name);
  }
}
