import { LONGEST_SEGMENT, TAG } from "../../model/word-counts";
import { clip } from "../text";

/** What a full stop follows without ending the sentence. Unicode's rules know only that lower case carries one on. */
const ABBREVIATIONS: Record<string, string> = {
  en: "Mr Mrs Ms Dr Prof St Mt Gen Sen Rev Fig No Vol vs cf approx",
  de: "Dr Prof Hr Fr Nr St Str Abb Abs Kap Tel Mio Mrd bzw ca ggf inkl zzgl evtl sog vgl bspw",
  fr: "MM Mme Mlle Dr Pr St Ste av bd cf env ex",
  es: "Sr Sra Srta Dr Dra Ud Uds Av Avda núm pág ej",
  it: "Sig Sigg Dott Prof Avv Ing pag es",
  pt: "Sr Sra Dr Dra Prof Av pág ex",
  nl: "dhr mevr dr prof mr ir nr bijv ca",
  pl: "dr prof mgr inż ul al np tzw nr",
  ru: "ул им см стр рис проф",
};
/** These write an ordinal with a full stop: "am 3. Mai". */
const ORDINALS = /^(de|da|nb|nn|no|fi|cs|sk|sl|hr|hu|pl|tr)$/;

const WINDOW = 512;
const LETTER = /\p{L}/u;
const WORDY = /[\p{L}\p{N}]/u;

interface Rules {
  segmenter: Intl.Segmenter;
  /** Matches the end of a piece that is no sentence yet. */
  goesOn: RegExp;
}

const known = new Map<string, Rules>();

function rulesOf(language: string): Rules {
  const base = language.split("-", 1)[0]!;
  if (!known.has(base)) {
    if (known.size > 50) known.clear();
    const listed = ABBREVIATIONS[base === "und" ? "en" : base]?.split(" ") ?? [];
    const words = [...listed, "(?:\\p{L}\\.)?\\p{L}", ...(ORDINALS.test(base) ? ["\\d\\d?"] : [])];
    known.set(base, {
      segmenter: new Intl.Segmenter(base, { granularity: "sentence" }),
      // Without a space after it, a mark is part of an address or of code.
      goesOn: new RegExp(`(?:^|[\\s(\\uFFF9])(?:${words.join("|")})\\.\\s*$|[.?!]["')\\]]?$`, "u"),
    });
  }
  return known.get(base)!;
}

/** A well-formed language tag, or null. */
export function languageOf(declared = ""): string | null {
  const tag = declared.split(",", 1)[0]!.trim().replaceAll("_", "-");
  return /^[a-z]{2,3}(-[a-z\d]{1,8}){0,4}$/i.test(tag) ? tag.replace(/^\w+/, (base) => base.toLowerCase()) : null;
}

/** A text in pieces of at most `length`, cut after a space where there is one. */
export function* pieces(text: string, length: number): Generator<string> {
  for (let at = 0; at < text.length; ) {
    let piece = clip(text.slice(at, at + length + 1), length);
    if (at + piece.length < text.length) piece = piece.slice(0, piece.lastIndexOf(" ") + 1) || piece;
    at += piece.length;
    yield piece;
  }
}

/** Moves spaces out of pairs of tags, so that the layout of the HTML changes nothing. */
function tidy(line: string): string {
  const spaced = (run: string): string => {
    if (!run.includes(" ")) return run;
    return run.replaceAll(" ", "").replace(/\uFFF9|$/, " $&");
  };
  return line.replace(/[ \uFFF9\uFFFA]{2,}/g, spaced).trim();
}

/**
 * Where Unicode ends each sentence. V8 copies the whole text for every segment that it gives, so it gets a window at a
 * time. A window's last break may depend on what follows, so the next one starts at the break before that.
 */
function breaksOf(line: string, segmenter: Intl.Segmenter): number[] {
  const breaks: number[] = [];
  for (let from = 0, size = WINDOW; from < line.length; ) {
    const ends: number[] = [];
    for (const { index, segment } of segmenter.segment(line.slice(from, from + size))) {
      if (ends.push(from + index + segment.length) > WINDOW / 2) break;
    }
    const sure = ends.at(-1) === line.length ? ends : ends.slice(0, -2);
    breaks.push(...sure);
    [from, size] = sure.length > 0 ? [sure.at(-1)!, WINDOW] : [from, size * 2];
  }
  return breaks;
}

function sentences(line: string, language: string): string[] {
  const stop = line.search(/[\p{Sentence_Terminal};]/u);
  if (stop < 0 || !WORDY.test(line.slice(stop))) return [line];
  const { segmenter, goesOn } = rulesOf(language);
  const found: string[] = [];
  let [start, last, hasLetter] = [0, 0, false];
  for (const next of breaksOf(line, segmenter)) {
    hasLetter ||= LETTER.test(line.slice(last, next));
    last = next;
    // The tags that open the next sentence cling to this one.
    let end = next;
    while (line[end - 1] === TAG.open) end--;
    if (!hasLetter || goesOn.test(line.slice(Math.max(start, end - 20), end))) continue;
    found.push(line.slice(start, end));
    [start, hasLetter] = [end, false];
  }
  return start < line.length ? [...found, line.slice(start)] : found;
}

/** An entry's sentences. A line break ends one too, and what has no word stays with its neighbour. */
export function splitSegments(text: string, language: string): string[] {
  const segments: string[] = [];
  let leading = "";
  for (const line of text.split("\n")) {
    for (const sentence of sentences(tidy(line), language)) {
      if (WORDY.test(sentence)) {
        segments.push(leading + sentence);
        leading = "";
      } else if (segments.length > 0) segments[segments.length - 1] += sentence;
      else leading += sentence;
    }
  }
  return segments.flatMap((it) => (it.length > LONGEST_SEGMENT ? [...pieces(it, LONGEST_SEGMENT)] : it));
}
