import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { LETTERHEAD_LIMITS, type Letterhead, logoUrl } from "../model/letterhead";
import { Problem } from "../model/problem";
import { grouped } from "../model/wording";
import { causeOf } from "./exit";

export interface LetterheadFlags {
  reportLogo?: string;
  reportName?: string;
  reportNote?: string;
}

const textOfAtMost =
  (flag: string, most: number) =>
  (text: string): string => {
    if (text.length > most) throw new Problem("invalid", `${flag} takes at most ${grouped(most)} characters.`);
    return text.trim();
  };

export const addLetterheadFlags = (command: Command): Command =>
  command
    .option("--report-logo <FILE>", "Your logo for the report: PNG, JPEG, GIF, WebP or SVG")
    .option("--report-name <TEXT>", "Who prepared the report", textOfAtMost("--report-name", LETTERHEAD_LIMITS.name))
    .option("--report-note <TEXT>", "A note for its first page", textOfAtMost("--report-note", LETTERHEAD_LIMITS.note));

/** The flags as they were typed, for a command that the user can paste. */
export const letterheadArguments = ({ reportLogo, reportName, reportNote }: LetterheadFlags): string[] =>
  Object.entries({ "--report-logo": reportLogo, "--report-name": reportName, "--report-note": reportNote }).flatMap(
    ([flag, value]) => (value ? [flag, value] : []),
  );

function readLogo(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Problem("invalid", `Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** Reads the logo's file. Without any of the flags there is no letterhead. */
export function letterheadOf({ reportLogo, reportName, reportNote }: LetterheadFlags): Letterhead | undefined {
  if (!reportLogo && !reportName && !reportNote) return undefined;
  return { logo: reportLogo && logoUrl(readLogo(reportLogo), reportLogo), name: reportName, note: reportNote };
}
