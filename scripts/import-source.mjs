import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Imports a module, given as its text, that may use the TypeScript in `./src`. Node 20 cannot load that by itself. */
export async function importSource(contents) {
  const resolveDir = fileURLToPath(new URL("..", import.meta.url));
  const options = { bundle: true, format: "esm", minify: true, write: false };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir } });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
