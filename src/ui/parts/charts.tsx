import type { ComponentChildren, JSX } from "preact";
import { grouped } from "../../model/wording";
import type { Tone } from "./marks";

export const Meter = ({ share, tone }: { share: number; tone: Tone }): JSX.Element => (
  <span class={`meter tone-${tone}`}>{share > 0 && <i style={{ width: `${Math.min(share, 1) * 100}%` }} />}</span>
);

export interface Bar {
  label: string;
  value: number;
  tone: Tone;
  /** The list that `value` counts. */
  href: string;
}

export function Bars({ bars }: { bars: Bar[] }): JSX.Element {
  const most = Math.max(1, ...bars.map(({ value }) => value));
  return (
    <ul class="bars">
      {bars.map(({ label, value, tone, href }) => (
        <li key={label}>
          <a href={href}>
            <span>{label}</span>
            <Meter share={value / most} tone={tone} />
            <b>{grouped(value)}</b>
          </a>
        </li>
      ))}
    </ul>
  );
}

export type Fact = [label: string, value: ComponentChildren];

function Pairs({ kind, of }: { kind: string; of: (Fact | false | null | undefined)[] }): JSX.Element {
  return (
    <dl class={kind}>
      {of.map(
        (pair) =>
          pair && (
            <div key={pair[0]}>
              <dt>{pair[0]}</dt>
              <dd>{typeof pair[1] === "number" ? grouped(pair[1]) : (pair[1] ?? <span class="soft">–</span>)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

type PairsProps = Omit<Parameters<typeof Pairs>[0], "kind">;

/** Figures in a row. */
export const Stats = ({ of }: PairsProps): JSX.Element => <Pairs kind="stats" of={of} />;

/** Names and values, one under another. */
export const Facts = ({ of }: PairsProps): JSX.Element => <Pairs kind="facts" of={of} />;
