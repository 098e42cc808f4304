import { Cell } from "./cell";

export interface Toast {
  text: string;
  error?: Error;
  action?: { label: string; run(): void };
}

const SHOWN_MS = 7000;

export const toasts = new Cell<Toast[]>([]);

export const dismiss = (gone: Toast): void => toasts.set(toasts.value.filter((it) => it !== gone));

/** An error stays until it is closed. */
export function toast(message: string | Error, action?: Toast["action"]): void {
  const added: Toast =
    typeof message === "string" ? { text: message, action } : { text: message.message, error: message };
  toasts.set([...toasts.value.filter(({ text }) => text !== added.text).slice(-2), added]);
  if (!added.error) setTimeout(() => dismiss(added), SHOWN_MS);
}
