// Makes docs/screenshot.png: the overview of a crawl of the demo shop, with a few faults planted. Build first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const contents = `export * from "./src/local/listen"; export * from "./src/local/chromium"; export * from "./test/node/ui/shop";`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: "." },
  bundle: true,
  format: "esm",
  platform: "node",
  write: false,
});
const { asListener, faultyShop, findChromium, listen } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

async function signInLink(server) {
  for await (const line of createInterface(server.stdout)) {
    const link = /http:\S+#token=\S+/.exec(line)?.[0];
    if (link) return link;
  }
  throw new Error("The server did not start.");
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-lcd-text"] });
const shop = await listen(asListener(faultyShop));
const data = mkdtempSync(join(tmpdir(), "sitewalk-screenshot-"));
const server = spawn(
  process.execPath,
  ["dist/cli.js", "serve", "--port", "0", "--data", data, "--allow-private", "127.0.0.0/8"],
  {
    env: { ...process.env, SITEWALK_OUTBOUND: "loopback" },
    stdio: ["ignore", "pipe", "ignore"],
  },
);
const ended = once(server, "close");
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, reducedMotion: "reduce" });
  await page.goto(await signInLink(server));
  await page.getByLabel("Site to crawl").fill(shop.origin);
  await page.keyboard.press("Enter");
  await page.locator("summary:has(.rank)").first().click();
  await page.getByText("How to fix it").waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  shop.close();
  server.kill();
  await ended;
  rmSync(data, { recursive: true });
}
