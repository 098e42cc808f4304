import type { Command } from "commander";

/** Rows as lines with their columns aligned. */
export function table(rows: string[][], indent = ""): string[] {
  const widths = rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return rows.map((row) => (indent + row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")).trimEnd());
}

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command for the user to paste, which reaches the same instance as this one. */
export function commandLine(command: Command, ...args: string[]): string {
  const { data, server } = command.optsWithGlobals();
  const place = server ? ["--server", server] : data ? ["--data", data] : [];
  const program = process.env.npm_command ? ["npx", "sitewalk"] : ["sitewalk"];
  return [...program, ...args, ...place].map(quoted).join(" ");
}
