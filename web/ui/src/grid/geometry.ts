import type { Column, Row } from "../api/types";

export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 44;
export const MIN_WIDTH = 64;

export const SHOWN_CHARACTERS = 300;

const MAX_FIRST_WIDTH = 420;
/** The only column, such as that of an EXPLAIN, is in no other's way. */
const MAX_SOLE_WIDTH = 2400;
const CELL_PADDING = 26;
const SORT_MARK = 16;

/** Browsers cap an element's height, Firefox near 17 million pixels. */
const MAX_HEIGHT = 8_000_000;

/** The height of the scrolling body, and how many pixels of rows pass for each pixel that it scrolls. */
export function verticalScale(total: number, viewport: number) {
  const full = total * ROW_HEIGHT;
  const height = Math.min(full, MAX_HEIGHT);
  return { height, scale: full > height ? (full - viewport) / (height - viewport) : 1 };
}

/** The left edge of each column, and then the right edge of the last. */
export function edgesOf(widths: number[], start: number): number[] {
  let edge = start;
  return [start, ...widths.map((width) => (edge += width))];
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

let ruler: CanvasRenderingContext2D | null | undefined;

/** Widths that fit the headings and the first rows. Only the longest texts are measured, which keeps this quick. */
export function fittingWidths(columns: Column[], rows: Row[]): number[] {
  ruler ??= document.createElement("canvas").getContext("2d");
  const family = getComputedStyle(document.body).fontFamily;
  const measure = (text: string, font: string) => {
    if (!ruler) return MIN_WIDTH;
    ruler.font = `${font} ${family}`;
    // The grid's digits and minus signs are all as wide as the widest.
    return ruler.measureText(text.slice(0, SHOWN_CHARACTERS).replace(/[\d-]/g, "4")).width;
  };
  const widest = columns.length === 1 ? MAX_SOLE_WIDTH : MAX_FIRST_WIDTH;
  return columns.map(({ name, type }, index) => {
    const longest = rows.reduce((best, row) => {
      const text = row[index] ?? "NULL";
      return text.length > best.length ? text : best;
    }, "");
    // Later rows often have a digit or two more.
    const needed = Math.max(
      measure(`${longest}00`, "13px"),
      measure(name, "600 13px") + SORT_MARK,
      measure(type.slice(0, 24), "11px"),
    );
    return Math.ceil(Math.min(widest, Math.max(MIN_WIDTH, needed + CELL_PADDING)));
  });
}
