// Rewrites a D1 dump, from stdin to stdout, so that no statement passes D1's 100 KB.
// A long row's texts and blobs are put together in a scratch table, and its INSERT reads them from there.
import { pipeline } from "node:stream/promises";

const LONGEST_STATEMENT = 90_000;
const LONGEST_KEPT_TEXT = 1000;
/** At most 80 KB, and never half a character. */
const PIECE = /.{1,20000}/gsu;

function* split(statement) {
  // Odd parts lie between quotes. A doubled quote leaves an empty part between two of them.
  const parts = statement.split("'");
  let [insert, texts] = [parts[0], 0];
  for (let at = 1; at < parts.length; at += 2) {
    let text = parts[at];
    for (; parts[at + 1] === "" && at + 2 < parts.length; at += 2) text += `'${parts[at + 2]}`;
    const quoted = (it) => `'${it.replaceAll("'", "''")}'`;
    if (text.length > LONGEST_KEPT_TEXT) {
      yield `INSERT OR REPLACE INTO dump_texts VALUES (${++texts}, '');\n`;
      for (const [piece] of text.matchAll(PIECE))
        yield `UPDATE dump_texts SET text = text || ${quoted(piece)} WHERE n = ${texts};\n`;
      const gathered = `(SELECT text FROM dump_texts WHERE n = ${texts})`;
      // A blob is written as X'hex'.
      insert = /x$/i.test(insert) ? `${insert.slice(0, -1)}unhex(${gathered})` : insert + gathered;
    } else insert += quoted(text);
    insert += parts[at + 1];
  }
  yield `${insert}\n`;
}

/** Not readline, which also ends a line at characters that a text may hold. */
async function* lines(input) {
  let rest = "";
  for await (const chunk of input) {
    const whole = (rest + chunk).split("\n");
    rest = whole.pop();
    yield* whole;
  }
  if (rest) yield rest;
}

async function* rewritten(input) {
  yield "CREATE TABLE dump_texts (n INTEGER PRIMARY KEY, text TEXT);\n";
  for await (const line of lines(input))
    yield* Buffer.byteLength(line) > LONGEST_STATEMENT ? split(line) : [`${line}\n`];
  yield "DROP TABLE dump_texts;\n";
}

await pipeline(process.stdin.setEncoding("utf8"), rewritten, process.stdout);
