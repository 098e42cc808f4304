import { mkdirSync, readFileSync } from "node:fs";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { PATIENCE_MS } from "./test/support/patience.ts";

process.env.WRANGLER_SEND_METRICS = "false";
// wrangler.toml cannot be read without its assets folder, which the Worker's tests do not use.
mkdirSync("dist/ui", { recursive: true });

const workers = cloudflareTest({
  wrangler: { configPath: "./wrangler.toml" },
  miniflare: {
    cf: false,
    // The stand-in for Browser Run would download a browser. It cannot be removed, so it gets a name that nothing uses.
    browserRendering: { binding: "UNUSED_BROWSER" },
    bindings: { SITEWALK_TOKEN: "owner-token" },
    // Test pages link to real hosts, so nothing but loopback may be reached.
    outboundService: { network: { allow: ["local"] } },
  },
});

// jschardet and diff name source maps or sources that they do not ship, which Vite would report as an error in every run.
const withoutMissingMaps = {
  name: "without-missing-maps",
  enforce: "pre" as const,
  load: (id: string) =>
    /node_modules\/(jschardet|diff)\//.test(id)
      ? readFileSync(id, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "")
      : null,
};

// These limits only end a test that hangs, so they leave room for a machine that is many times slower.
const limits = { testTimeout: 300_000, hookTimeout: 300_000, expect: { poll: { timeout: PATIENCE_MS } } };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "pure", include: ["test/pure/**/*.test.ts"], ...limits } },
      {
        plugins: [withoutMissingMaps, workers],
        assetsInclude: ["**/*.docx"],

        test: { name: "worker", include: ["test/worker/**/*.test.ts"], ...limits },
      },
      { test: { name: "node", include: ["test/node/**/*.test.ts"], ...limits } },
    ],
  },
});
