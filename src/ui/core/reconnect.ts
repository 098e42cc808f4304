import { api, isServerAway, NoResponse } from "./api";
import { RECONNECT_MS, refresh } from "./load";
import { toasts } from "./toasts";

/** While the server is away, asks for it every few seconds. Once it is back, every view loads again. */
export function watchServer(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function check(): Promise<void> {
    await api.call("GET /api/webcrawl/health").catch(() => {});
    if (isServerAway.value) timer = setTimeout(check, RECONNECT_MS);
    else refresh();
  }
  isServerAway.follow(() => {
    if (isServerAway.value) {
      clearTimeout(timer);
      timer = setTimeout(check, RECONNECT_MS);
    } else toasts.set(toasts.value.filter(({ error }) => !(error instanceof NoResponse)));
  });
}
