import type { CrawlOptions } from "../model/options";
import { mediaTypeOf } from "./media-type";
import { withoutFragment, withoutQuery } from "./url";

export const PDF = "application/pdf";
export const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
export const MARKDOWN = "text/markdown";
export const TEXT = "text/plain";

const BY_ENDING = new Map([
  ["pdf", PDF],
  ["docx", WORD],
  ["md", MARKDOWN],
  ["markdown", MARKDOWN],
  ["mdx", MARKDOWN],
  ["txt", TEXT],
]);

const OTHER_NAMES = new Map([
  ["application/x-pdf", PDF],
  ["text/x-markdown", MARKDOWN],
  ["text/x-web-markdown", MARKDOWN],
  ["text/mdx", MARKDOWN],
]);

/** What servers send for a file whose type they do not know. */
const VAGUE = /^$|^text\/plain$|octet-stream$|download$|^application\/(zip|msword|binary|unknown)$/;

const fileName = (url: string): string => withoutQuery(withoutFragment(url)).split("/").at(-1)!;

/** An llms.txt lists a site's pages for language models. It is markdown, as is its full edition. */
export const isLlmsTxt = (url: string): boolean => /\/llms(-[\w-]+)?\.txt($|[?#])/i.test(url);

function typeOfName(name: string): string | undefined {
  return isLlmsTxt(`/${name}`) ? MARKDOWN : BY_ENDING.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "");
}

/** The type of document that a URL's ending suggests, if any. */
export const documentTypeByEnding = (url: string): string | undefined => typeOfName(fileName(url));

/** A response's media type. Where the server's word is vague, the name of the download or the URL's ending decides. */
export function responseMediaType(url: string, headers: Record<string, string | undefined>): string {
  const sent = mediaTypeOf(headers["content-type"]);
  if (!VAGUE.test(sent)) return OTHER_NAMES.get(sent) ?? sent;
  const download = /filename\*?=\s*"?([^";]*)/i.exec(headers["content-disposition"] ?? "")?.[1];
  return typeOfName(download?.trim() ?? "") ?? documentTypeByEnding(url) ?? sent;
}

const KINDS = { pdf: PDF, word: WORD, markdown: MARKDOWN, text: TEXT };

export type DocumentOptions = Pick<CrawlOptions, "documents" | "skipDocuments">;

export const isDocumentType = (mediaType: string): boolean => Object.values(KINDS).includes(mediaType);

/** Whether a crawl reads a document of this type. Unless `documents` decides, it does if the user named the URL. */
export const readsDocument = (options: DocumentOptions, mediaType: string, isNamed = false): boolean =>
  (options.documents ?? isNamed) && !options.skipDocuments.some((kind) => KINDS[kind] === mediaType);
