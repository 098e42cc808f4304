// Prints a PDF's text as unpdf gives it.
import { readFileSync } from "node:fs";
import { extractText } from "unpdf";

const { text } = await extractText(new Uint8Array(readFileSync(process.argv[2])));
console.log(text.join("\n\n"));
