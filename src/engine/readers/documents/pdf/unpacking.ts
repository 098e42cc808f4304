// PDF.js unpacks a stream into memory whatever its size, and has no option for a limit. A few kilobytes can unpack to
// gigabytes, also behind encryption or a chain of filters, so the limit has to be put into its decoder.

const MB = 1024 * 1024;
/** One stream; all those of one page, with its fonts; and all those of a file, which bounds the time. */
const MOST_BYTES = { stream: 8 * MB, page: 20 * MB, file: 400 * MB };
/** In the strings, names and operators of one page. */
const MOST_CHARACTERS = 1_500_000;

/** What the file that is being read has unpacked. Only one PDF is read at a time. */
export const unpacked = { page: 0, file: 0, characters: 0, isOverLimit: false };

export const resetPageCounts = (): void => void Object.assign(unpacked, { page: 0, characters: 0, isOverLimit: false });

function overLimit(): never {
  // PDF.js carries on after most errors, so the reader looks at this flag.
  unpacked.isOverLimit = true;
  throw new RangeError("The PDF unpacks to too much");
}

/** The parts of PDF.js's `DecodeStream` that are used here. Every filter inherits from it. */
interface DecodeStream {
  buffer: Uint8Array;
  ensureBuffer(bytes: number): Uint8Array;
  asyncGetBytesFromDecompressionStream(): Promise<unknown>;
  stream: { reset(): void; getBytes(): Uint8Array };
}

function limitStreams(decodeStream: DecodeStream): void {
  const { ensureBuffer } = decodeStream;
  decodeStream.ensureBuffer = function (bytes) {
    const before = this.buffer.length;
    if (bytes <= before) return this.buffer;
    if (bytes > MOST_BYTES.stream || unpacked.page > MOST_BYTES.page || unpacked.file > MOST_BYTES.file) overLimit();
    const buffer = ensureBuffer.call(this, bytes);
    unpacked.page += buffer.length - before;
    unpacked.file += buffer.length - before;
    return buffer;
  };
  // This is the answer for "the platform cannot do it". PDF.js then uses its own decoder, which calls `ensureBuffer`.
  decodeStream.asyncGetBytesFromDecompressionStream = async function () {
    this.stream.reset();
    return { decompressed: null, compressed: this.stream.getBytes() };
  };
}

/** PDF.js holds a string as an array with an element for each character, and makes several more from it. */
class CountedCharacters extends Array<string> {
  override push(character: string): number {
    if (++unpacked.characters > MOST_CHARACTERS) overLimit();
    this[this.length] = character;
    return this.length;
  }
}

/**
 * PDF.js exports neither class. Their constructors assign a property that no other object has, so a setter of that name
 * gets hold of the first instance, and then removes itself.
 */
function onFirstInstance(property: string, change: (prototype: object) => void): void {
  Object.defineProperty(Object.prototype, property, {
    configurable: true,
    set(value: unknown) {
      Reflect.deleteProperty(Object.prototype, property);
      change(Object.getPrototypeOf(this));
      this[property] = value;
    },
  });
}

onFirstInstance("_rawMinBufferLength", (filter) => {
  let owner = filter;
  while (!Object.hasOwn(owner, "asyncGetBytesFromDecompressionStream")) owner = Object.getPrototypeOf(owner);
  limitStreams(owner as DecodeStream);
});

onFirstInstance("strBuf", (lexer) =>
  Object.defineProperty(lexer, "strBuf", {
    set() {
      Object.defineProperty(this, "strBuf", { value: new CountedCharacters() });
    },
  }),
);
