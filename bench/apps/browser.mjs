// The browser that the peer and the text check use. Sitewalk is given the same one.
import { execFileSync } from "node:child_process";

export const CHROMIUM = execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"], {
  encoding: "utf8",
}).trim();

export const LAUNCH_OPTIONS = {
  executablePath: CHROMIUM,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
};
