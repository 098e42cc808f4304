/** A rule's id, from how it was typed. */
export const ruleId = (typed: string): string => typed.trim().toLowerCase();

/** A mute's rule, and its pattern or else an empty string. */
export function splitMute(entry: string): [rule: string, pattern: string] {
  const [, id, pattern] = /^([^:]*):?(.*)$/s.exec(entry)!;
  return [ruleId(id!), pattern!];
}
