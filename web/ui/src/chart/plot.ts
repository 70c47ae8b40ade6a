import type { Cell, Column, Row } from "../api/types";
import { capitalized, count } from "../format";
import { isTemporal } from "../sql";
import { type ChartChoices, type Combine, canPlace } from "./choices";

export interface Point {
  /** The place on a continuous axis. */
  x: number;
  label: string;
  y: number | null;
  /** The cell's own text, if the point stands for one cell. `y` may have lost digits of it. */
  exact?: string;
}

export interface Plot {
  axis: "category" | "number" | "time";
  xTitle: string;
  series: { title: string; points: Point[] }[];
  /** What was left out, if anything. */
  note?: string;
}

interface Group {
  cell: Cell;
  label?: string;
  rows: Row[];
}

const MAX_CATEGORIES = { bar: 200, line: 2000, scatter: 0, pie: 8 };
const MAX_DOTS = 20_000;

/** Turns rows into points. */
export function plotOf(columns: Column[], rows: Row[], { kind, x, values, combine }: ChartChoices): Plot {
  const column = columns[x] as Column;
  const isContinuous = (kind === "line" || kind === "scatter") && canPlace(column);
  const axis = !isContinuous ? "category" : isTemporal(column.type) ? "time" : "number";
  const place = (cell: Cell) =>
    cell === null ? Number.NaN : isTemporal(column.type) ? epochMillis(cell) : Number(cell);
  const how = kind === "scatter" ? "sum" : combine;
  const measured = how === "count" ? [x] : values;

  let groups = kind === "scatter" ? rows.map((row) => ({ cell: row[x] ?? null, rows: [row] })) : grouped(rows, x);
  let note: string | undefined;
  const isCombined = groups.length < rows.length;
  const most = kind === "scatter" ? MAX_DOTS : isContinuous ? Number.POSITIVE_INFINITY : MAX_CATEGORIES[kind];

  if (isContinuous) {
    const placed = groups.filter(({ cell }) => Number.isFinite(place(cell)));
    if (placed.length < groups.length) note = `Rows with no ${column.name} are left out.`;
    groups = placed;
  }
  // One row for each label is the query's own order, which may be meant.
  if (kind === "line" ? isContinuous : kind === "bar" && isCombined && canPlace(column)) {
    groups = groups.map((group) => ({ ...group, at: place(group.cell) || 0 })).sort((a, b) => a.at - b.at);
  }
  if (kind === "pie") {
    const size = (group: Group) => combined(group.rows, measured[0] ?? x, how).y ?? 0;
    const sized = groups.map((group) => ({ ...group, size: size(group) })).filter((group) => group.size > 0);
    if (sized.length < groups.length) note = "A pie shows only values above zero.";
    groups = withRestAsOne(
      sized.sort((a, b) => b.size - a.size),
      most,
    );
  } else if (groups.length > most) {
    note = `The chart shows the first ${count(most)} of ${count(groups.length)} values of ${column.name}.`;
    groups = groups.slice(0, most);
  }

  const series = measured.map((index) => {
    const name = columns[index]?.name ?? "";
    return {
      title: how === "count" ? "Rows" : isCombined ? `${capitalized(how)} of ${name}` : name,
      points: groups.map(({ cell, label, rows: members }: Group) => ({
        x: place(cell),
        label: label ?? cell ?? "(NULL)",
        ...combined(members, index, how),
      })),
    };
  });
  return { axis, xTitle: column.name, series, note };
}

function grouped(rows: Row[], column: number): Group[] {
  const groups = new Map<Cell, Group>();
  for (const row of rows) {
    const cell = row[column] ?? null;
    const group = groups.get(cell);
    if (group) group.rows.push(row);
    else groups.set(cell, { cell, rows: [row] });
  }
  return [...groups.values()];
}

function withRestAsOne(groups: Group[], most: number): Group[] {
  if (groups.length <= most) return groups;
  const rest = groups.slice(most - 1);
  const others = { cell: null, label: `${count(rest.length)} others`, rows: rest.flatMap(({ rows }) => rows) };
  return [...groups.slice(0, most - 1), others];
}

function combined(rows: Row[], column: number, how: Combine): Pick<Point, "y" | "exact"> {
  if (how === "count") return { y: rows.length };
  const cells = rows.flatMap((row) => row[column] ?? []).filter((cell) => Number.isFinite(Number(cell)));
  const numbers = cells.map(Number);
  if (cells.length <= 1) return { y: numbers[0] ?? null, exact: cells[0] };
  if (how === "min" || how === "max") return { y: numbers.reduce((a, b) => Math[how](a, b)) };
  const sum = numbers.reduce((a, b) => a + b);
  return { y: how === "sum" ? sum : sum / numbers.length };
}

/** Reads a date or a time as UTC, and so is its axis labelled: no time zone moves it. */
function epochMillis(text: string): number {
  const [day, time = "00:00:00"] = text.split(" ");
  return Date.parse(`${day}T${time.slice(0, 12)}Z`);
}
