import { grouped } from "../../model/wording";
import { html, type Markup } from "./markup";

export interface Bar {
  label: string;
  value: number;
  /** A class that sets its colour. */
  tone: string;
}

const toneOf = (score: number | null): string =>
  score === null ? "info" : score >= 90 ? "good" : score >= 50 ? "medium" : "high";

export function gauge(label: string, score: number | null): Markup {
  const shown = score === null ? null : Math.round(score);
  const said = shown === null ? "not measured" : `${shown} out of 100`;
  return html`<figure class="gauge ${toneOf(shown)}"><svg viewBox="0 0 100 100" role="img" aria-label="${label}: ${said}">
<circle class="track" cx="50" cy="50" r="44"/>
${!!shown && html`<circle class="arc" cx="50" cy="50" r="44" pathLength="100" stroke-dasharray="${shown} 100" transform="rotate(-90 50 50)"/>`}
<text x="50" y="61" text-anchor="middle">${shown ?? "–"}</text></svg>
<figcaption>${label}${shown === null && html`<small>not measured</small>`}</figcaption></figure>`;
}

const ROW = 24;
const BAR = { x: 142, width: 200 } as const;

export function barChart(title: string, bars: Bar[]): Markup | null {
  if (!bars.length) return null;
  const most = Math.max(1, ...bars.map(({ value }) => value));
  const rows = bars.map(({ label, value, tone }, at) => {
    const width = value && Math.max(2, Math.round((value / most) * BAR.width));
    return html`<g transform="translate(0 ${at * ROW})"><text y="16">${label}</text>
<rect class="${tone}" x="${BAR.x}" y="4" width="${width}" height="15" rx="2"/>
<text class="value" x="${BAR.x + width + (width && 6)}" y="16">${grouped(value)}</text></g>`;
  });
  const said = bars.map(({ label, value }) => `${label}: ${value}`).join(", ");
  return html`<figure class="chart"><figcaption>${title}</figcaption>
<svg viewBox="0 0 400 ${bars.length * ROW}" role="img" aria-label="${said}">${rows}</svg></figure>`;
}
