// The layouts of a log's lines. None of them reads the field that holds the visitor's address.
import { parse } from "csv-parse/sync";

export interface LoggedRequest {
  /** The name of the site, where the log has it. */
  host: string | undefined;
  /** The path and the query. A client may send a whole URL instead. */
  target: string;
  status: number;
  /** Undefined where the log has no such field. */
  userAgent: string | undefined;
  /** Milliseconds since 1970, or NaN. */
  time: number;
}

/** Returns null for a line that is not a request. */
export type LineReader = (line: string) => LoggedRequest | null;

/** nginx's and Apache's `common` and `combined`, with any further fields at the start or the end. */
const COMBINED = /^([^[]*)\[([^\]]{10,40})\][^"]*"([^"\\]*(?:\\.[^"\\]*)*)" +"?(\d{3})\b"?(.*)/;
const REQUEST_LINE = /^[A-Z]+ (\S.*?)(?: HTTP\/[\d.]+)?$/;
/** Apache's `vhost_combined` has the site's name and port before the visitor's three fields. */
const VIRTUAL_HOST = /^((?:[\w-]+\.)+[a-z][\w-]*|localhost)(?::\d+)? [\w.:-]{3,} - \S+ $/i;
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"/;

/** Both servers write a byte outside ASCII as \xC3. Apache also writes \" and \\. */
const unescaped = (target: string): string =>
  target.includes("\\")
    ? target.replace(/\\(?:x([\da-f]{2})|(.))/gi, (_, hex, other) => (hex ? `%${hex.toUpperCase()}` : other))
    : target;

let lastTime = { written: "", value: Number.NaN };

/** Reads 02/Jan/2027:13:55:36 +0100, an ISO time, or Unix time in any unit from seconds to nanoseconds. */
function timeOf(written: string): number {
  if (written === lastTime.written) return lastTime.value;
  let value = Number(written || Number.NaN);
  if (Number.isNaN(value)) value = Date.parse(written.replace(/^(\d+)\/(\w+)\/(\d{4}):/, "$1 $2 $3 "));
  else if (value < 1e11) value *= 1000;
  else while (value > 1e14 && Number.isFinite(value)) value /= 1000;
  lastTime = { written, value: value > 0 && value < 1e13 ? value : Number.NaN };
  return lastTime.value;
}

function readCombined(line: string): LoggedRequest | null {
  const [, start, time, request, status, rest] = COMBINED.exec(line) ?? [];
  const target = request && REQUEST_LINE.exec(request)?.[1];
  if (!target) return null;
  // The User-Agent follows the referrer, which is skipped because it can name a bot too.
  const first = QUOTED.exec(rest!);
  const afterReferrer = first && rest!.slice(first.index + first[0].length);
  return {
    host: VIRTUAL_HOST.exec(start!)?.[1],
    target: unescaped(target),
    status: Number(status),
    userAgent: afterReferrer?.includes('"') ? afterReferrer : first?.[0],
    time: timeOf(time!),
  };
}

/** Cloudflare's names for each field, and then those that nginx's and Apache's logs in JSON usually have. */
const FIELDS = {
  host: ["ClientRequestHost", "clientRequestHTTPHost", "host", "http_host", "server_name", "vhost"],
  target: ["ClientRequestURI", "ClientRequestPath", "clientRequestPath", "request_uri", "request", "uri", "path"],
  status: ["EdgeResponseStatus", "edgeResponseStatus", "OriginResponseStatus", "status", "status_code"],
  userAgent: ["ClientRequestUserAgent", "http_user_agent", "user_agent", "userAgent", "agent"],
  time: [
    "EdgeStartTimestamp",
    "EdgeEndTimestamp",
    "datetime",
    "time_iso8601",
    "time_local",
    "timestamp",
    "@timestamp",
    "time",
  ],
};

function readRecord(record: Record<string, unknown>): LoggedRequest | null {
  const field = (names: string[]): string | undefined => {
    for (const name of names) {
      const value = record[name] ?? record[name.toLowerCase()];
      if (typeof value === "string" || typeof value === "number") return String(value);
    }
    return undefined;
  };
  const [target, status] = [field(FIELDS.target), Number(field(FIELDS.status))];
  if (!target || !(status >= 100)) return null;
  return {
    host: field(FIELDS.host)?.replace(/:\d+$/, ""),
    target: REQUEST_LINE.exec(target)?.[1] ?? target,
    status,
    userAgent: field(FIELDS.userAgent),
    time: timeOf(field(FIELDS.time) ?? ""),
  };
}

function readJson(line: string): LoggedRequest | null {
  try {
    const record = JSON.parse(line.replace(/,\s*$/, ""));
    // Docker wraps each line that a container prints.
    return typeof record.log === "string" ? readLine(record.log.trim()) : readRecord(record);
  } catch {
    return null;
  }
}

const readLine: LineReader = (line) => (line.startsWith("{") ? readJson(line) : readCombined(line));

/** A spreadsheet's user may have made "Client Request URI" of ClientRequestURI. */
const withoutSpaces = (header: string): string => header.replace(/[ _]/g, "");

/** Cloudflare's logs as CSV, under a header with the names of their fields. */
function csvReader(header: string): LineReader {
  const delimiter = /[\t;,]/.exec(header)?.[0];
  const cellsOf = (line: string): string[] => parse(line, { delimiter, relax_quotes: true, trim: true })[0] ?? [];
  const names = cellsOf(withoutSpaces(header)).map((name) => name.toLowerCase());
  return (line) => {
    try {
      return readRecord(Object.fromEntries(cellsOf(line).map((cell, at) => [names[at], cell])));
    } catch {
      return null;
    }
  };
}

export const isCsvHeader = (line: string): boolean =>
  !line.startsWith("{") &&
  /(^|[\t;,])"?ClientRequest(URI|Path)"?[\t;,]/i.test(`${withoutSpaces(line)},`) &&
  /Response[ _]?Status/i.test(line);

/** The reader for a file that starts with these lines, or null if the file is not a log. */
export function lineReaderFor(firstLines: string[]): LineReader | null {
  const header = firstLines.find(isCsvHeader);
  if (header) return csvReader(header);
  return firstLines.some(readLine) ? readLine : null;
}
