// An Excel workbook, written as it streams. Text is stored in its cell, since a table of shared strings would have to
// stay in memory. A cell of that kind is never run as a formula or turned into a number or a date.
import { clip, escapeXml } from "../escape";
import type { Cell } from "../spreadsheet";
import { type StreamedFile, writeStreamedZip } from "../zip";
import { cellOf, type ExportedTable } from "./rows";

/** Excel's limits. */
const SHEET_ROWS = 1_048_576;
const CELL_LENGTH = 32_767;
/** A sheet also ends at this size, so that it stays below the 4 GB of an ordinary zip entry. */
const SHEET_CHARACTERS = 1_200_000_000;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** The cell styles are 0 for numbers, 1 for text, which stays text when it is edited, and 2 for the bold header. */
const STYLES = `${XML}<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

const WIDTHS: Record<string, number> = { url: 60, text: 28, list: 40 };

/** A, B, … Z, AA, AB. */
const letters = (column: number): string =>
  (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

function textCell(place: string, text: string, style = 1): string {
  // A spreadsheet reads `_x0041_` as the escape of a character, unless its first underscore is itself escaped.
  const escaped = escapeXml(clip(text, CELL_LENGTH)).replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  const space = text.trim().length < text.length ? ' xml:space="preserve"' : "";
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t${space}>${escaped}</t></is></c>`;
}

function cellXml(place: string, cell: Cell): string {
  if (typeof cell === "string") return cell && textCell(place, cell);
  if (typeof cell === "boolean") return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  return Number.isFinite(cell) ? `<c r="${place}"><v>${cell}</v></c>` : "";
}

function sheetStart({ columns }: ExportedTable): string {
  const widths = columns.map(({ name, type }, at) => {
    const width = Math.max(WIDTHS[type] ?? 0, name.length + 5);
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  const header = columns.map(({ name }, at) => textCell(`${letters(at)}1`, name, 2));
  return `${XML}<worksheet xmlns="${MAIN}">${FROZEN_HEADER}<cols>${widths.join("")}</cols><sheetData><row r="1">${header.join("")}</row>`;
}

/** The XML of each of a table's sheets. One must be read to its end before the next is asked for. */
function* sheetsOf(table: ExportedTable, sheetRows: number): Generator<AsyncIterable<string>> {
  const batches = table.rows()[Symbol.asyncIterator]();
  const places = table.columns.map((_, at) => letters(at));
  let waiting: unknown[][] = [];

  async function* sheet(): AsyncIterable<string> {
    yield sheetStart(table);
    let [row, characters] = [1, 0];
    for (;;) {
      if (waiting.length === 0) {
        const next = await batches.next();
        if (next.done) break;
        waiting = next.value;
      }
      if (waiting.length > 0 && (row >= sheetRows || characters >= SHEET_CHARACTERS)) break;
      let xml = "";
      for (const values of waiting.splice(0, sheetRows - row)) {
        xml += `<row r="${++row}">`;
        for (let at = 0; at < values.length; at++) xml += cellXml(places[at]! + row, cellOf(values[at]));
        xml += "</row>";
      }
      characters += xml.length;
      yield xml;
    }
    yield `</sheetData><autoFilter ref="A1:${places.at(-1)}${row}"/></worksheet>`;
  }

  do yield sheet();
  while (waiting.length > 0);
}

const relationships = (targets: [type: string, target: string][]): string =>
  `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

const sheetPath = (at: number): string => `worksheets/sheet${at + 1}.xml`;

/** The files that list the sheets. They come last, because only then is it known how many sheets there are. */
function indexFiles(names: string[]): Record<string, string> {
  const sheets = names.map((name, at) => `<sheet name="${escapeXml(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  const parts = [
    ["workbook.xml", "sheet.main"],
    ["styles.xml", "styles"],
    ...names.map((_, at) => [sheetPath(at), "worksheet"]),
  ].map(([path, type]) => `<Override PartName="/xl/${path}" ContentType="${SPREADSHEET}.${type}+xml"/>`);
  return {
    "xl/workbook.xml": `${XML}<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${sheets.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, at): [string, string] => ["worksheet", sheetPath(at)]),
      ["styles", "styles.xml"],
    ]),
    "[Content_Types].xml": `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${parts.join("")}</Types>`,
  };
}

function* workbookFiles(tables: ExportedTable[], sheetRows: number): Generator<StreamedFile> {
  yield { name: "_rels/.rels", chunks: [relationships([["officeDocument", "xl/workbook.xml"]])] };
  yield { name: "xl/styles.xml", chunks: [STYLES] };
  const names: string[] = [];
  for (const table of tables) {
    let number = 0;
    for (const chunks of sheetsOf(table, sheetRows)) {
      names.push(++number === 1 ? table.label : `${table.label} ${number}`);
      yield { name: `xl/${sheetPath(names.length - 1)}`, chunks };
    }
  }
  for (const [name, text] of Object.entries(indexFiles(names))) yield { name, chunks: [text] };
}

/** A sheet for each table. A table with more rows than a sheet holds goes on in "Links 2", "Links 3" and so on. */
export const writeWorkbook = (tables: ExportedTable[], time: Date, sheetRows = SHEET_ROWS): AsyncIterable<Uint8Array> =>
  writeStreamedZip(workbookFiles(tables, sheetRows), time);
