import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shells come first, since they start sooner. */
const NAMES = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "chrome.exe",
];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

export function findChromium(): string | undefined {
  const { SITEWALK_CHROMIUM, PATH = "" } = process.env;
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const candidates = SITEWALK_CHROMIUM
    ? [SITEWALK_CHROMIUM, ...onPath(SITEWALK_CHROMIUM)]
    : [...NAMES.flatMap(onPath), ...INSTALLED];
  return candidates.find(existsSync);
}

/** The flags for a Chromium with no window and no network. The resolver's rule covers address literals too. */
export const offlineFlags = (profile: string): string[] => [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  `--user-data-dir=${profile}`,
  // Chromium's sandbox does not start for root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
