/**
 * A list of names that are stored as their index in it. Each index is written out, as in `{ 0: "low", 1: "high" }`, so
 * that no edit moves one by accident.
 */
export function byCode<const Name>(names: Record<number, Name>): readonly Name[] {
  if (Object.keys(names).some((code, index) => Number(code) !== index)) throw new Error("Codes must leave no gap.");
  return Object.values(names);
}
