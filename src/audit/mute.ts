/** Normalises a rule's id as a user typed it. */
export const ruleId = (typed: string): string => typed.trim().toLowerCase();

/** Splits a mute such as `title-long:/blog/` into its rule and its pattern. The pattern is empty if there is none. */
export function splitMute(entry: string): [rule: string, pattern: string] {
  const [, id, pattern] = /^([^:]*):?(.*)$/s.exec(entry)!;
  return [ruleId(id!), pattern!];
}
