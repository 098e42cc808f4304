import { labelToName, legacyHookDecode } from "@exodus/bytes/encoding.js";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";

interface PageBytes {
  contentType: string | null;
  body: Uint8Array;
}

/** Browsers find a late `meta charset` too, by reading the page again. Only a BOM outranks the header. */
const SNIFFED_BYTES = { meta: 4096, bom: 4 };

/** The encodings that an undeclared page may be in. Each name that the detector gives for them is a WHATWG label. */
const DETECTED = [
  ...["utf-8", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "tis-620"],
  ...["iso8859-2", "koi8-r", "shift_jis_2004", "euc_jis_2004", "euc_kr", "gb18030", "big5hkscs"],
];

let hasDetected = false;

/** The memory that the detector keeps. It unpacks its models for the first page that declares no encoding. */
export const detectorBytes = (): number => (hasDetected ? 23_400_000 : 0);

/** A page's encoding, by its BOM, its header or its `meta`, in that order. Where none says, a detector decides. */
export async function pageEncoding({ contentType, body }: PageBytes): Promise<string> {
  const label = /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? "")?.[1];
  const maxBytes = label && labelToName(label) ? SNIFFED_BYTES.bom : SNIFFED_BYTES.meta;
  const sniffer = new Sniffer({ transportLayerEncodingLabel: label, maxBytes });
  sniffer.write(body);
  if (sniffer.resultType !== ResultType.DEFAULT || body.length === 0) return sniffer.encoding;
  hasDetected = true;
  // The detector is over a megabyte of code, which most crawls never need.
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(body, { includeEncodings: DETECTED, maxBytes: body.length });
  return labelToName(encoding ?? "") ?? sniffer.encoding;
}

export const decodePage = async (page: PageBytes, encoding?: string): Promise<string> =>
  legacyHookDecode(page.body, encoding ?? (await pageEncoding(page)));
