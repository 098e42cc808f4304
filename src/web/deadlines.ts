/** Aborts requests when their time is up. They share one timer, since workerd is slow to set and clear one. */
export class Deadlines {
  private readonly due = new Map<AbortController, number>();
  private timer: ReturnType<typeof setTimeout> | null = null;
  private firesAt = Number.POSITIVE_INFINITY;

  set(request: AbortController, ms: number): void {
    const at = Date.now() + ms;
    this.due.set(request, at);
    if (at < this.firesAt) this.wakeAt(at);
  }

  clear(request: AbortController): void {
    this.due.delete(request);
    if (this.due.size === 0) this.wakeAt(Number.POSITIVE_INFINITY);
  }

  private wakeAt(at: number): void {
    if (this.timer !== null) clearTimeout(this.timer);
    this.firesAt = at;
    this.timer = Number.isFinite(at) ? setTimeout(() => this.fire(), at - Date.now()) : null;
  }

  private fire(): void {
    for (const [request, at] of this.due) {
      if (at > this.firesAt) continue;
      this.due.delete(request);
      request.abort();
    }
    this.wakeAt(Math.min(...this.due.values()));
  }
}
