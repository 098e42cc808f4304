import type { Command } from "commander";
import { CHUNK_TOKENS, type TextOptions } from "../model/chunks";
import type { Format } from "../model/formats";
import { Problem } from "../model/problem";
import { wholeNumber } from "./flags";

export function addTextFlags(command: Command): void {
  const sizes = `of a chunk (default: ${CHUNK_TOKENS.usual}), or of the whole llms-full file`;
  command
    .option("--tokens <N>", `The most tokens ${sizes}`, wholeNumber("--tokens", CHUNK_TOKENS.least))
    .option("--no-link-targets", "In chunks and llms-full, write each link as its text alone");
}

/** The flags as the API takes them. It throws if none of the formats can use them, or if a size could mean two things. */
export function textOptionsOf({ tokens, linkTargets }: TextOptions, formats: Format[]): TextOptions {
  const users = new Set(formats.filter((format) => format === "chunks" || format === "llms-full"));
  if (users.size === 0 && (tokens !== undefined || linkTargets === false))
    throw new Problem("invalid", "--tokens and --no-link-targets are for the formats chunks and llms-full.");
  if (users.size > 1 && tokens !== undefined)
    throw new Problem("invalid", "--tokens would be both a chunk's size and a file's; export the two formats in turn.");
  return { tokens, linkTargets: linkTargets === false ? false : undefined };
}

/** The flags as they were typed, for a command that the user can paste. */
export const textArguments = ({ tokens, linkTargets }: TextOptions): string[] => [
  ...(tokens === undefined ? [] : ["--tokens", String(tokens)]),
  ...(linkTargets === false ? ["--no-link-targets"] : []),
];
