import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

process.env.WRANGLER_SEND_METRICS = "false";
// wrangler.toml cannot be read without its assets folder, which the Worker's tests do not use.
mkdirSync("dist/ui", { recursive: true });

const workers = cloudflareTest({
  wrangler: { configPath: "./wrangler.toml" },
  miniflare: {
    cf: false,
    bindings: { SITEWALK_TOKEN: "owner-token" },
    // Test pages link to real hosts, so nothing but loopback may be reached.
    outboundService: { network: { allow: ["local"] } },
  },
});

// jschardet's browser bundle names a source map that it does not ship, which Vite reports as an error.
const alias = {
  jschardet: createRequire(import.meta.url)
    .resolve("jschardet")
    .replace(/cjs$/, "js"),
};

export default defineConfig({
  test: {
    projects: [
      { test: { name: "pure", include: ["test/pure/**/*.test.ts"], testTimeout: 30_000 } },
      {
        plugins: [workers],
        resolve: { alias },
        test: { name: "worker", include: ["test/worker/**/*.test.ts"], testTimeout: 60_000 },
      },
      { test: { name: "node", include: ["test/node/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 } },
    ],
  },
});
