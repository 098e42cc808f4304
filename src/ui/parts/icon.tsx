import type { JSX } from "preact";

const PATHS = {
  overview: "M4.5 18a9 9 0 1 1 15 0M12 14l4-5",
  findings: "M6 21V4M6 5h12l-3 4 3 4H6",
  pages: "M4 6h16M4 12h16M4 18h10",
  structure: "M3 4h6v5H3zM15 4h6v5h-6zM15 15h6v5h-6zM9 6.5h6M12 6.5v11h3",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5",
  words: "M2 19 7.5 5 13 19M4 14h7M22 11v8M22 15a3.5 4 0 1 0-7 0 3.5 4 0 1 0 7 0",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  traffic: "M5 20v-6M12 20V9M19 20V4",
  external: "M8 16 18 6M9 6h9v9",
  next: "m9 6 6 6-6 6",
  back: "m15 6-6 6 6 6",
  arrow: "M4 12h15M13 6l6 6-6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 13 4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  pause: "M9 5v14M15 5v14",
  play: "M7 5v14l12-7z",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  info: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11v5M12 8v.1",
  mute: "M3 9v6h4l5 4V5L7 9zM16 9.5l5 5M21 9.5l-5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  key: "M3 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11 13l9-9M17 7l3 3",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  compare: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
} as const;

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
