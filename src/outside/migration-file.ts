// Reads a file of old URLs, with or without the new ones. Every row is kept, in its order and its spelling.
import { ATTACHMENT_LIMITS } from "../model/attachments";
import { LIMITS } from "../model/limits";
import type { MigrationList } from "../model/schemas/attachments";
import { NO_DELIMITER, type Row } from "../web/list/table";
import { type InputFile, LOCAL_LIMITS, openFile } from "./files";
import { checkEncoding, type Sheet, tooManyRows, unusable } from "./sheet";
import { isUrlOrPath } from "./site";

const OLD_HEADING = /\b(old|from|source|origin\w*|legacy|current|alte?|von|quelle|ancien\w*|antigua|origen|oude?)/i;
const NEW_HEADING = /\b(new|to\b|target|destin\w*|expected|redirect|neue?|nach|ziel|nouve\w*|cible|nueva|nieuwe?)/i;

/** The columns of the old and the new URLs: by their headings, or else in the order in which they come. */
function columnsOf({ rows, headings, column }: Sheet): [old: number, expected: number | undefined] {
  const withUrls = [
    ...new Set(
      rows.flatMap(({ cells, urlColumns }) => urlColumns.filter((at) => at === column || cells[at]!.includes("/"))),
    ),
  ];
  withUrls.sort((a, b) => a - b);
  const named = (pattern: RegExp, except?: number): number | undefined =>
    withUrls.find((at) => at !== except && pattern.test(headings?.[at]?.replaceAll("_", " ") ?? ""));
  const namedOld = named(OLD_HEADING);
  const namedNew = withUrls.length > 1 ? named(NEW_HEADING, namedOld) : undefined;
  // An export of a crawler or an analytics tool has URLs in several columns, such as canonicals, and none is expected.
  const isPair = withUrls.length === 2 && (!headings || namedOld !== undefined || headings.length <= 3);
  const old = namedOld ?? (isPair || namedNew !== undefined ? withUrls.find((at) => at !== namedNew)! : column);
  return [old, namedNew ?? (isPair ? withUrls.find((at) => at !== old) : undefined)];
}

/** A line of plain text may have both URLs, as in `/old /new`, `/old -> /new` or `Redirect 301 /old /new`. */
function pairOnLine({ cells: [line] }: Row): [string, string] {
  const urls = line!.split(/\s+/).filter(isUrlOrPath);
  return urls.length === 2 ? [urls[0]!, urls[1]!.replace(/;$/, "")] : [line!.replace(/\s+#.*/, ""), ""];
}

export async function readMigrationFile(file: InputFile): Promise<Omit<MigrationList, "host">> {
  for await (const sheet of openFile(file, LOCAL_LIMITS)) {
    const { name } = sheet;
    if (!("rows" in sheet)) throw unusable(name, "is a server's log, and not a list of old URLs");
    if (sheet.rows.length > ATTACHMENT_LIMITS.migrationRows) throw tooManyRows(name, ATTACHMENT_LIMITS.migrationRows);
    checkEncoding(sheet);
    const [old, expected = -1] = columnsOf(sheet);
    const pairs = sheet.rows.map((row) =>
      sheet.delimiter === NO_DELIMITER ? pairOnLine(row) : [row.cells[old] ?? "", row.cells[expected] ?? ""],
    );
    const column = (at: number): string[] => pairs.map((pair) => pair[at]!.slice(0, LIMITS.urlLength));
    return { name, urls: column(0), expected: column(1) };
  }
  throw unusable(file.name, "is empty");
}
