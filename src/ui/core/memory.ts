import { useState } from "preact/hooks";

const MOST_ENTRIES = 50;

/** For each entry of the browser's history, what its view remembers, by name. */
const memories = new Map<number, Map<string, unknown>>();

function currentMemory(): Map<string, unknown> {
  if (!history.state?.entry) history.replaceState({ ...history.state, entry: Math.random() }, "");
  const entry: number = history.state.entry;
  if (!memories.has(entry)) memories.set(entry, new Map());
  if (memories.size > MOST_ENTRIES) memories.delete(memories.keys().next().value!);
  return memories.get(entry)!;
}

/** A value that a view gets again when the user comes Back to it. `make` gives it the first time. */
export function remembered<T>(name: string, make: () => T): T {
  const memory = currentMemory();
  if (!memory.has(name)) memory.set(name, make());
  return memory.get(name) as T;
}

/** Like `useState`, but Back restores the value. Without a name, nothing is remembered. */
export function useRemembered<T>(name: string | undefined, make: () => T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (name === undefined ? make() : remembered(name, make)));
  function change(to: T): void {
    if (name !== undefined) currentMemory().set(name, to);
    setValue(to);
  }
  return [value, change];
}
