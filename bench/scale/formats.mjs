// The exports to time, from the product's own list, so that a new format is never left out.
import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";

const source = readFileSync(new URL("../../src/model/formats.ts", import.meta.url), "utf8");
const { code } = transformSync(source, { loader: "ts" });
const { FORMATS, hasFormat } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** Each format with its row's name and a crawl that has it. */
export const exportsOf = ({ id, scan }) =>
  Object.entries(FORMATS)
    .map(([format, { fileName }]) => ({
      feature: `Export \`${format}\``,
      format,
      fileName,
      crawl: hasFormat(format) && format !== "items-csv" ? id : scan,
    }))
    .filter(({ crawl }) => crawl);
