// Intl would add several milliseconds to every command.
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export function duration(ms: number): string {
  if (ms < 59_500) return `${(ms / 1000).toFixed(ms < 9950 ? 1 : 0)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** As in "120 clicks at stake". It is empty for a fix that touches no traffic, or where no data is attached. */
export const trafficAtStake = ({ traffic }: { traffic?: number }, unit: string | undefined): string =>
  traffic ? `${grouped(Math.round(traffic))} ${unit} at stake` : "";
