import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  type Scale,
  ScatterController,
  Tooltip,
  type TooltipItem,
} from "chart.js";
import type { Kind } from "./choices";
import type { Plot, Point } from "./plot";

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  ScatterController,
  Tooltip,
);

const COLOURS = ["#e0a020", "#3f83c6", "#3a9d7c", "#cf6248", "#8c6fc7", "#55b5cf", "#c96b9d", "#8c877c"];
const DAY = 86_400_000;

export const valueText = ({ y, exact }: Point) =>
  exact ?? y?.toLocaleString("en-US", { maximumSignificantDigits: 12 }) ?? "NULL";

/** Draws in the canvas's own CSS colours, so that the chart follows the theme. */
export function draw(canvas: HTMLCanvasElement, kind: Kind, plot: Plot): Chart {
  const { color, borderTopColor: lines, fontFamily } = getComputedStyle(canvas);
  Chart.defaults.color = color;
  Chart.defaults.font.family = fontFamily;
  const isCategory = plot.axis === "category";
  const pointOf = (item: TooltipItem<Kind>) => plot.series[item.datasetIndex]?.points[item.dataIndex] as Point;
  const axis = (title: string | undefined) => ({
    title: { display: title !== undefined, text: title },
    grid: { color: lines },
    border: { color: lines },
  });

  const datasets = plot.series.map(({ title, points }, index) => {
    const colour = COLOURS[index % COLOURS.length];
    return {
      label: title,
      data: points.map(({ x, y }) => (isCategory ? y : { x, y })),
      backgroundColor: kind === "pie" ? COLOURS : kind === "scatter" ? `${colour}b0` : colour,
      borderColor: colour,
      borderWidth: kind === "line" ? 2 : 0,
      borderRadius: kind === "bar" ? 3 : 0,
      maxBarThickness: 72,
      pointRadius: kind === "line" && points.length > 60 ? 0 : points.length > 2000 ? 1.5 : 3,
    };
  });

  const x = isCategory
    ? { type: "category", grid: { display: false }, ticks: { maxRotation: 45, callback: shortLabel } }
    : { type: "linear", bounds: kind === "line" ? "data" : "ticks", ...(plot.axis === "time" ? timeAxis(plot) : {}) };

  return new Chart(canvas, {
    type: kind,
    data: { labels: isCategory ? plot.series[0]?.points.map(({ label }) => label) : undefined, datasets },
    options: {
      locale: "en-US",
      animation: false,
      maintainAspectRatio: false,
      interaction: kind === "bar" || kind === "line" ? { mode: "index", intersect: false } : { mode: "nearest" },
      scales:
        kind === "pie"
          ? {}
          : {
              x: { ...axis(plot.xTitle), ...x },
              y: axis(plot.series.length === 1 ? plot.series[0]?.title : undefined),
            },
      plugins: {
        legend: {
          display: kind === "pie" || plot.series.length > 1,
          position: "bottom",
          labels: { boxWidth: 12, boxHeight: 12 },
        },
        tooltip: {
          callbacks: {
            title: ([item]: TooltipItem<Kind>[]) => (item ? pointOf(item).label : ""),
            label: (item: TooltipItem<Kind>) => ` ${item.dataset.label}: ${valueText(pointOf(item))}`,
          },
        },
      },
    },
  } as ChartConfiguration);
}

function shortLabel(this: Scale, value: number) {
  const label = this.getLabelForValue(value);
  return label.length > 24 ? `${label.slice(0, 23)}…` : label;
}

/** Ticks on whole days, minutes or seconds, whichever the span of the points calls for. */
function timeAxis(plot: Plot) {
  const times = plot.series[0]?.points.map(({ x }) => x) ?? [];
  const span = times.reduce((a, b) => Math.max(a, b), -Infinity) - times.reduce((a, b) => Math.min(a, b), Infinity);
  const inDays = span > 3 * DAY || times.every((time) => time % DAY === 0);
  const [unit, characters] = inDays ? [DAY, 10] : span > 600_000 ? [60_000, 16] : [1000, 19];
  return {
    ticks: {
      stepSize: Math.max(1, Math.ceil(span / 8 / unit)) * unit,
      maxRotation: 0,
      autoSkipPadding: 16,
      callback: (time: number) => new Date(time).toISOString().slice(0, characters).replace("T", " "),
    },
  };
}
