import { LIMITS } from "../model/limits";
import type { Occurrences, PageRead } from "../model/page";
import { clip } from "./text";

/** Kept free for the notes that cutting adds, and for the keys around the parts. */
const MARGIN = 2000;

const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

/** An upper bound of a value's size as UTF-8 JSON, without writing it: an escaped character takes six bytes. */
function mostBytes(value: unknown): number {
  if (typeof value === "string") return 6 * value.length + 3;
  if (typeof value !== "object" || value === null) return 25;
  let bytes = 3;
  if (Array.isArray(value)) for (const item of value) bytes += mostBytes(item);
  else for (const key in value) bytes += 6 * key.length + 4 + mostBytes((value as Record<string, unknown>)[key]);
  return bytes;
}

/** Shortens a list to `room` bytes, and gives the first entry that it dropped. */
function shorten<T>(items: T[], room: number): T | undefined {
  let left = room - 2;
  const over = items.findIndex((item) => {
    left -= bytesOf(item) + 1;
    return left < 0;
  });
  return over < 0 ? undefined : items.splice(over)[0];
}

function fitContent({ data, content, blockKeys, document }: PageRead, room: number): void {
  for (const part of ["rawHtml", "html"] as const) {
    if (data[part] === undefined || bytesOf([data, content]) <= room) continue;
    data[part] = undefined;
    document.cut.push(`The page's ${part} is too large to store.`);
  }
  if (bytesOf([data, content]) <= room) return;
  if (bytesOf(data) > room / 2) {
    const fields = Object.values(data.fields ?? {});
    shorten(data.schema.jsonLd, room / 8);
    shorten(data.schema.microdata, room / 8);
    for (const values of fields) shorten(values, room / 8 / fields.length);
    if (bytesOf(data.metadata) > room / 8) Object.assign(data.metadata, { openGraph: {}, twitter: {} });
    document.cut.push("The page's structured data and fields were cut to fit the stored size.");
  }
  const left = room - bytesOf(data);
  const dropped = shorten(content.blocks, left);
  if (dropped === undefined) return;
  const spare = left - bytesOf(content.blocks) - 1;
  let start = clip(dropped, Math.max(spare, 0));
  while (start !== "" && bytesOf(start) > spare) start = clip(start, Math.floor(start.length * 0.8));
  if (start !== "") content.blocks.push(start);
  blockKeys.length = content.blocks.length;
  document.cut.push("The page's markdown was cut to fit the stored size.");
}

function fitLinks(read: PageRead, room: number): void {
  const { document, links, resources, blockKeys } = read;
  const excess = (): number => bytesOf([document, links, resources, read.signals, blockKeys]) - room;
  // What finds pages goes last.
  const steps: [what: string, cut: () => unknown][] = [
    [
      "link fragments",
      () => links.filter((link) => link.fragments && delete link.fragments && delete link.fragmentAnchors).length,
    ],
    ["resources", () => shorten(resources, room / 10)],
    ["hreflang links", () => shorten(document.alternates, room / 10)],
    ["robots tags", () => shorten(document.robots, room / 10)],
    [
      "anchor texts",
      () =>
        links.filter((link) => link.anchor.length > 20 && Object.assign(link, { anchor: clip(link.anchor, 20) }))
          .length,
    ],
    ["links", () => shorten(links, bytesOf(links) - excess())],
  ];
  for (const [what, cut] of steps) {
    if (cut()) document.cut.push(`The page's ${what} were cut to fit the stored size.`);
    if (excess() <= 0) return;
  }
}

/** The most that the store takes for a link's occurrence, beside its anchor. */
const OCCURRENCE_BYTES = 10;

const occurrenceBytes = ({ links, images }: Occurrences): number =>
  bytesOf([links.map(({ anchor }) => anchor), images]) + links.length * OCCURRENCE_BYTES;

/** The occurrences get the room that the rest of their row leaves. */
function fitOccurrences({ document, links }: PageRead, occurrences: Occurrences, room: number): void {
  occurrences.links = occurrences.links.filter(({ link }) => link < links.length);
  if (occurrenceBytes(occurrences) <= room) return;
  shorten(occurrences.images, room / 2);
  shorten(occurrences.links, room - bytesOf(occurrences.images));
  document.cut.push("The page's list of every link and image was cut to fit the stored size.");
}

/** More than the keys, numbers and short words of a link, a resource or an image take. */
const ENTRY_BYTES = 100;

/** As `mostBytes`, for the row of links. A URL is ASCII and takes at most two bytes a character, which spares most pages the exact count. */
function mostLinkBytes({ document, links, resources, signals, blockKeys, occurrences }: PageRead): number {
  let bytes = mostBytes([document, signals, blockKeys]) + ENTRY_BYTES;
  for (const { url, anchor, rel, fragments, fragmentAnchors } of links) {
    bytes +=
      ENTRY_BYTES +
      2 * url.length +
      6 * (anchor.length + rel.length) +
      (fragments ? mostBytes([fragments, fragmentAnchors]) : 0);
  }
  for (const { url } of resources) bytes += ENTRY_BYTES + 2 * url.length;
  if (!occurrences) return bytes;
  for (const { anchor } of occurrences.links) bytes += OCCURRENCE_BYTES + 6 * anchor.length + 3;
  for (const { url, alt } of occurrences.images) bytes += ENTRY_BYTES + 2 * url.length + 6 * (alt?.length ?? 0);
  return bytes;
}

/** Cuts a read until each of its two stored rows is within the limit, and notes what went. */
export function fitParts(read: PageRead): PageRead {
  const room = LIMITS.partBytes - MARGIN;
  if (mostBytes([read.data, read.content]) > room) fitContent(read, room);
  if (mostLinkBytes(read) <= room) return read;
  const { document, links, resources, signals, blockKeys, occurrences } = read;
  const row = [document, links, resources, signals, blockKeys];
  let rowBytes = bytesOf(row);
  if (rowBytes > room) {
    fitLinks(read, room);
    rowBytes = bytesOf(row);
  }
  if (occurrences) fitOccurrences(read, occurrences, room - rowBytes);
  return read;
}
