// A Word file is a zip of XML parts. They are walked and never held as a tree, which would take many times their size.
import { unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { UnreadableFile } from "../../reader";

const MB = 1024 * 1024;
/** For all the parts that are read. The zip may lie about what they unpack to, so their packed size bounds the time. */
const MOST_BYTES = { unpacked: 16 * MB, packed: 3 * MB };
const WANTED =
  /^word\/(_rels\/)?(document\d?|styles|numbering|footnotes|endnotes)\.xml(\.rels)?$|^docProps\/core\.xml$/;
const PIECE = 64 * 1024;
const MOST_DEPTH = 200;

export const damaged = (): Error => new UnreadableFile("The Word file is damaged.");

/** The parts that hold text and its styles, by names such as `styles` and `document.rels`. */
export function partsOf(zip: Uint8Array): Map<string, Uint8Array> {
  let [packed, unpacked] = [0, 0];
  try {
    const files = unzipSync(zip, {
      filter({ name, size, originalSize }) {
        if (!WANTED.test(name)) return false;
        packed += size;
        unpacked += originalSize;
        if (packed <= MOST_BYTES.packed && unpacked <= MOST_BYTES.unpacked) return true;
        throw new UnreadableFile("The Word file unpacks to more than can be read.");
      },
    });
    return new Map(Object.entries(files).map(([name, bytes]) => [name.replace(/^.*\/|\d?\.xml/g, ""), bytes]));
  } catch (error) {
    throw error instanceof UnreadableFile ? error : damaged();
  }
}

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefixes. */
export interface Visitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  text?(text: string, parent: string | undefined): void;
  close?(name: string): void;
}

/** Deleted text, the formatting before a tracked change, and a drawing's second copy for older programs. */
const SKIPPED = /^(del|moveFrom|\w+PrChange|Fallback|tblStylePr)$/;
const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Visits a part's elements, and yields after each piece of it. */
export function* walk(part: Uint8Array | undefined, visitor: Visitor): Generator<void> {
  const path: string[] = [];
  let skipped = 0;
  const parser = new Parser(
    {
      onopentag(tag, given) {
        const name = local(tag);
        if (path.length + skipped > MOST_DEPTH) throw damaged();
        if (skipped > 0 || SKIPPED.test(name)) return void skipped++;
        const attributes: Attributes = {};
        for (const key in given) attributes[local(key)] = given[key];
        visitor.open?.(name, attributes, path.at(-1));
        path.push(name);
      },
      ontext: (text) => skipped === 0 && visitor.text?.(text, path.at(-1)),
      onclosetag() {
        if (skipped > 0) return void skipped--;
        const name = path.pop()!;
        visitor.close?.(name);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; part && at < part.length; at += PIECE) {
    parser.write(decoder.decode(part.subarray(at, at + PIECE), { stream: true }));
    yield;
  }
  parser.end();
}

export const walkAll = (part: Uint8Array | undefined, visitor: Visitor): void => void [...walk(part, visitor)];
