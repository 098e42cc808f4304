import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { tokenFile } from "./layout";

export const randomSecret = (): string => randomBytes(24).toString("base64url");

/** The owner's token: from the environment, else the one kept in the data folder, which the caller has locked. */
export function ownerToken(folder: string): string {
  const path = tokenFile(folder);
  const known = process.env.SITEWALK_TOKEN?.trim() || (existsSync(path) && readFileSync(path, "utf8").trim());
  if (known) return known;
  const token = randomSecret();
  writeFileSync(path, `${token}\n`, { mode: 0o600 });
  return token;
}
