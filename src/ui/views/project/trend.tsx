import type { JSX } from "preact";
import { grouped } from "../../../model/wording";
import { moment } from "../../core/wording";
import { Card } from "../../parts/layout";

const BOX = { left: 44, right: 332, top: 10, bottom: 104 };
const LEAST_SPAN = 4;
const MOST_DOTS = 40;

interface Props {
  title: string;
  /** Oldest first. */
  points: { time: string; value: number }[];
  most?: number;
}

/** A line over the runs, evenly spaced, on an axis whose ends are labelled. */
export function Trend({ title, points, most = Number.POSITIVE_INFINITY }: Props): JSX.Element | null {
  if (points.length < 2) return null;
  const values = points.map(({ value }) => Math.round(value));
  const high = Math.min(most, Math.max(...values) + 1);
  const low = Math.max(0, Math.min(Math.min(...values) - 1, high - LEAST_SPAN));
  const x = (at: number): number => BOX.left + ((BOX.right - BOX.left) * at) / (values.length - 1);
  const y = (value: number): number => BOX.bottom - ((BOX.bottom - BOX.top) * (value - low)) / (high - low);
  const line = values.map((value, at) => `${x(at)} ${y(value)}`).join("L");
  return (
    <Card title={title} aside={<b class="latest">{grouped(values.at(-1)!)}</b>}>
      <svg
        class="trend"
        viewBox="0 0 340 128"
        role="img"
        aria-label={`${title}, run by run: ${values.slice(-MOST_DOTS).join(", ")}`}
      >
        {[low, high].map((value) => (
          <g key={value}>
            <path class="grid" d={`M${BOX.left} ${y(value)}H${BOX.right}`} />
            <text x={BOX.left - 8} y={y(value) + 4} text-anchor="end">
              {value < 10_000 ? grouped(value) : `${Math.round(value / 1000)}k`}
            </text>
          </g>
        ))}
        <path class="area" d={`M${line}V${BOX.bottom}H${BOX.left}z`} />
        <path class="line" d={`M${line}`} />
        {points.map(({ time }, at) => (
          <circle key={time} cx={x(at)} cy={y(values[at]!)} r={points.length > MOST_DOTS ? 1 : 3.5}>
            <title>{`${moment(time)}: ${values[at]}`}</title>
          </circle>
        ))}
        <text x={BOX.left} y="124">
          {moment(points[0]!.time, false)}
        </text>
        <text x={BOX.right} y="124" text-anchor="end">
          {moment(points.at(-1)!.time, false)}
        </text>
      </svg>
    </Card>
  );
}
