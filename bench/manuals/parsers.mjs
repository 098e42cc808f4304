import { installPackages } from "../extraction/install.mjs";

installPackages(new URL(".", import.meta.url));

export const { load } = await import("cheerio");
export const { default: MarkdownIt } = await import("markdown-it");
