import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../local/folder";
import { grantName, grantsFolder } from "../local/layout";
import type { Session } from "./session";

const pathOf = (folder: string, id: string): string => join(grantsFolder(folder), grantName(id));

/** Keeps the private hosts that a crawl was given, since its status names only the first start URL. */
export function rememberGrant({ own }: Session, id: string): void {
  if (!own?.grant.hosts.length) return;
  makeFolder(grantsFolder(own.folder));
  writeFileSync(pathOf(own.folder, id), own.grant.hosts.join("\n"));
}

/** Start URLs that let a crawl reach the same private hosts as before. The list is empty if none were saved. */
export function rememberedStarts(folder: string, id: string): string[] {
  const path = pathOf(folder, id);
  const hosts = existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
  return hosts.map((host) => `${host.endsWith(":80") ? "https" : "http"}://${host}/`);
}

export const forgetGrant = (folder: string, id: string): void => rmSync(pathOf(folder, id), { force: true });
