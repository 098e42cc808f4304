import { Cell } from "./cell";

/** A cell kept in localStorage and shared between tabs. Where storage is closed, it lasts as long as the page. */
export function storedCell<T>(key: string, initial: T): Cell<T> {
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const cell = new Cell(read());
  cell.follow(() => {
    try {
      localStorage.setItem(key, JSON.stringify(cell.value));
    } catch {}
  });
  addEventListener("storage", (event) => event.key === key && cell.set(read()));
  return cell;
}

export const token = storedCell<string | null>("sitewalk-token", null);

/**
 * The ids of the crawls that this browser started without a token. The server never lists them, as an id gives access.
 */
export const anonymousCrawls = storedCell<string[]>("sitewalk-crawls", []);

export const rememberCrawl = (id: string): void => anonymousCrawls.set([id, ...anonymousCrawls.value].slice(0, 30));
export const forgetCrawl = (id: string): void => anonymousCrawls.set(anonymousCrawls.value.filter((it) => it !== id));
