import { ChartColumn, ChartLine, ChartPie, ChartScatter, ImageDown } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { asFailure, get } from "../api/client";
import type { Loading } from "../api/hooks";
import type { Column, Result, Row } from "../api/types";
import { type Tab, updateTab } from "../editor/tabs";
import { capitalized, count } from "../format";
import { dark } from "../theme";
import { Button } from "../ui/Button";
import { Empty, Loaded } from "../ui/feedback";
import { Checkbox, Select } from "../ui/fields";
import { download } from "../ui/files";
import { type ChartChoices, canPlace, guessChoices, type Kind, numericColumns, shapeOf, withKind } from "./choices";
import { draw, valueText } from "./draw";
import { type Plot, plotOf } from "./plot";

const KINDS = { bar: ChartColumn, line: ChartLine, scatter: ChartScatter, pie: ChartPie };
const COMBINATIONS = ["sum", "average", "min", "max", "count"] as const;
const MAX_ROWS = 100_000;

export function ChartPane({ tab, path, result }: { tab: Tab; path: string; result: Result }) {
  const { columns } = result;
  const guessed = useMemo(() => guessChoices(result.columns, result.rows), [result]);
  const choices = tab.chart?.shape === shapeOf(columns) ? tab.chart : guessed;
  const rows = useAllRows(path, result);
  return (
    <div class="chart-pane">
      <Controls columns={columns} choices={choices} onChange={(chart) => updateTab(tab.id, { chart })} />
      <div class="fill">
        {result.total > MAX_ROWS && (
          <p class="notice">The chart has only the first {count(MAX_ROWS)} rows. A GROUP BY would cover them all.</p>
        )}
        <Loaded from={rows}>
          {(all) => <Picture name={tab.name} columns={columns} rows={all} choices={choices} />}
        </Loaded>
      </div>
    </div>
  );
}

function useAllRows(path: string, result: Result): Loading<Row[]> {
  const [state, setState] = useState<Omit<Loading<Row[]>, "reload">>({});
  const isWanted = !state.failure;
  useEffect(() => {
    const abort = new AbortController();
    async function fetchAll() {
      let rows = result.rows;
      while (rows.length < Math.min(result.total, MAX_ROWS)) {
        const limit = Math.min(10_000, MAX_ROWS - rows.length);
        const page = await get<Result>(path, { offset: rows.length, limit }, abort.signal);
        if (page.rows.length === 0) break;
        rows = rows.concat(page.rows);
      }
      setState({ value: rows });
    }
    if (isWanted) fetchAll().catch((error) => abort.signal.aborted || setState({ failure: asFailure(error) }));
    return () => abort.abort();
  }, [path, result, isWanted]);
  return { ...state, reload: () => setState({}) };
}

interface ControlsProps {
  columns: Column[];
  choices: ChartChoices;
  onChange(choices: ChartChoices): void;
}

function Controls({ columns, choices, onChange }: ControlsProps) {
  const { kind, values } = choices;
  const numbers = numericColumns(columns);
  function toggle(index: number) {
    if (values.includes(index)) onChange({ ...choices, values: values.filter((other) => other !== index) });
    else onChange({ ...choices, values: kind === "pie" ? [index] : [...values, index] });
  }
  return (
    <div class="chart-controls">
      <div class="kinds" role="group" aria-label="Kind of chart">
        {(Object.keys(KINDS) as Kind[]).map((each) => (
          <Button
            key={each}
            look="quiet"
            icon={KINDS[each]}
            aria-pressed={each === kind}
            onClick={() => onChange(withKind(choices, each, columns))}
          >
            {capitalized(each)}
          </Button>
        ))}
      </div>
      <Select
        label={kind === "pie" ? "Slices" : "X axis"}
        value={String(choices.x)}
        options={columns.map(({ name }, index) => [String(index), name] as const)}
        onChange={(x) => onChange({ ...choices, x: Number(x), values: values.filter((index) => index !== Number(x)) })}
      />
      {kind !== "scatter" && (
        <Select
          label="Combine rows by"
          value={choices.combine}
          options={COMBINATIONS.map((each) => [each, capitalized(each)] as const)}
          onChange={(combine) => onChange({ ...choices, combine })}
        />
      )}
      {numbers.length > 0 && (kind === "scatter" || choices.combine !== "count") && (
        <fieldset>
          <legend>Values</legend>
          {numbers.map((index) => (
            <Checkbox key={index} checked={values.includes(index)} onChange={() => toggle(index)}>
              <span class="clip">{columns[index]?.name}</span>
            </Checkbox>
          ))}
        </fieldset>
      )}
    </div>
  );
}

function Picture({
  name,
  columns,
  rows,
  choices,
}: {
  name: string;
  columns: Column[];
  rows: Row[];
  choices: ChartChoices;
}) {
  const plot = useMemo(() => plotOf(columns, rows, choices), [columns, rows, choices]);
  const { kind } = choices;
  if (rows.length === 0) return <Empty icon={KINDS[kind]} title="There are no rows to draw" />;
  if (kind === "scatter" && !canPlace(columns[choices.x] as Column)) {
    return <Empty icon={KINDS[kind]} title="A scatter chart needs numbers or dates on its X axis" />;
  }
  if (plot.series.length === 0)
    return <Empty icon={KINDS[kind]} title="Choose a column of numbers, or count the rows" />;
  return (
    <>
      {plot.note && <p class="notice">{plot.note}</p>}
      <Canvas name={name} kind={kind} plot={plot} />
    </>
  );
}

function Canvas({ name, kind, plot }: { name: string; kind: Kind; plot: Plot }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = dark.value;
  useEffect(() => {
    const chart = draw(canvas.current as HTMLCanvasElement, kind, plot);
    return () => chart.destroy();
  }, [kind, plot, isDark]);
  return (
    <div class="chart">
      <div>
        <canvas ref={canvas} role="img" aria-label={description(kind, plot)} />
      </div>
      <Button
        look="quiet"
        icon={ImageDown}
        class="square"
        aria-label="Save as a picture"
        title="Save as a picture"
        onClick={() => download(canvas.current?.toDataURL() ?? "", `${name}.png`)}
      />
    </div>
  );
}

/** The chart in words, for those who do not see it. */
function description(kind: Kind, { series, xTitle }: Plot): string {
  const points = series[0]?.points ?? [];
  const first = points.slice(0, 10).map((point) => `${point.label}: ${valueText(point)}`);
  const titles = series.map(({ title }) => title).join(", ");
  return `${capitalized(kind)} chart of ${titles} by ${xTitle}. ${first.join("; ")}${points.length > 10 ? "; and more" : ""}`;
}
