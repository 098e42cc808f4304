// Writes dist/library.d.ts. It names no other package, so it works wherever Sitewalk is installed.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { importSource } from "./import-source.mjs";

const SCHEMAS = `import { toJSONSchema } from "zod";
  import { optionsSchema } from "./src/model/options";
  import { Chunk } from "./src/model/schemas/chunks";
  import { Summary } from "./src/model/schemas/summary";
  import { StreamedPage } from "./src/tables/stream-schemas";
  // A title would become the name of a type of its own.
  const override = ({ jsonSchema }) => delete jsonSchema.title;
  export default {
    Options: toJSONSchema(optionsSchema, { io: "input", override }),
    Page: toJSONSchema(StreamedPage, { override }),
    Chunk: toJSONSchema(Chunk, { override }),
    Summary: toJSONSchema(Summary, { override }),
  };`;

export async function buildTypes() {
  const schemas = Object.entries((await importSource(SCHEMAS)).default);
  const options = { bannerComment: "", format: false, ignoreMinAndMaxItems: true };
  const types = await Promise.all(schemas.map(([name, schema]) => compile(schema, name, options)));
  writeFileSync("dist/library.d.ts", [readFileSync("src/library/declarations.d.txt", "utf8"), ...types].join("\n"));
}
