import type { Column, Row } from "../api/types";
import { isNested, isNumeric, isTemporal } from "../sql";

export type Kind = "bar" | "line" | "scatter" | "pie";
export type Combine = "sum" | "average" | "min" | "max" | "count";

/** What to draw. Columns are given by number, since a result may have two of one name. */
export interface ChartChoices {
  /** The columns that these choices were made for. */
  shape: string;
  kind: Kind;
  x: number;
  values: number[];
  /** What becomes of the rows that have the same `x`. A scatter chart draws each row. */
  combine: Combine;
}

export const shapeOf = (columns: Column[]) => columns.map(({ name, type }) => `${name} ${type}`).join();

export const numericColumns = (columns: Column[]) =>
  [...columns.keys()].filter((index) => isNumeric(columns[index]?.type ?? ""));

export const canPlace = ({ type }: Column) => isNumeric(type) || isTemporal(type);

/** A first chart that is likely to say something: a measure by a category, or else over time. */
export function guessChoices(columns: Column[], rows: Row[]): ChartChoices {
  const numbers = numericColumns(columns);
  const texts = [...columns.keys()].filter((index) => {
    const column = columns[index] as Column;
    return !canPlace(column) && !isNested(column.type);
  });
  const category = texts.find((index) => new Set(rows.map((row) => row[index])).size <= 50);
  const time = columns.findIndex(({ type }) => isTemporal(type));
  const x = time === 0 ? 0 : (category ?? (time > 0 ? time : (texts[0] ?? 0)));
  const others = numbers.filter((index) => index !== x);
  const measure = others.find((index) => !/(^|_)(id|key|year)$/i.test(columns[index]?.name ?? "")) ?? others[0];
  const isContinuous = x === time || (numbers.includes(x) && rows.length > 50);
  return {
    shape: shapeOf(columns),
    kind: isContinuous ? "line" : "bar",
    x,
    values: measure === undefined ? [] : [measure],
    combine: measure === undefined ? "count" : "sum",
  };
}

/** Changes the kind, and with it what that kind cannot draw. */
export function withKind(choices: ChartChoices, kind: Kind, columns: Column[]): ChartChoices {
  if (kind === "pie") return { ...choices, kind, values: choices.values.slice(0, 1) };
  if (kind !== "scatter" || canPlace(columns[choices.x] as Column)) return { ...choices, kind };
  const placeable = [...columns.keys()].filter((index) => canPlace(columns[index] as Column));
  return {
    ...choices,
    kind,
    x: placeable.find((index) => !choices.values.includes(index)) ?? placeable[0] ?? choices.x,
  };
}
