import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Installs a benchmark's own packages into its folder, on first use. */
export function installPackages(folder) {
  const cwd = fileURLToPath(folder);
  if (existsSync(`${cwd}node_modules`)) return;
  execFileSync("npm", ["install", "--no-package-lock", "--ignore-scripts", "--prefix", cwd], {
    cwd,
    stdio: ["ignore", 2, 2],
  });
}
