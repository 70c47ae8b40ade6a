import { ArrowDown, ArrowUp } from "lucide";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Column, Row, Rows } from "../api/types";
import { isNumeric } from "../sql";
import { followDrag } from "../ui/drag";
import { Icon } from "../ui/Icon";
import { hasMod } from "../ui/keys";
import { copy } from "../ui/toasts";
import { showCell } from "./CellDialog";
import {
  edgesOf,
  fittingWidths,
  HEADER_HEIGHT,
  MIN_WIDTH,
  ROW_HEIGHT,
  range,
  SHOWN_CHARACTERS,
  verticalScale,
} from "./geometry";

export interface Sort {
  column: number;
  descending: boolean;
}

interface Props extends Rows {
  label: string;
  /** For a result of which `rows` are only the first. */
  paging?: {
    total: number;
    rowAt(index: number): Row | undefined;
    need(from: number, to: number): void;
    sort: Sort | undefined;
    sortBy(column: number): void;
  };
}

const HEADER = -1;
const SPARE_ROWS = 8;
const SPARE_PIXELS = 200;

/** Rows and columns of any number, of which only those in sight are in the document. */
export function Grid({ label, columns, rows, paging }: Props) {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, left: 0, width: innerWidth, height: innerHeight / 2 });
  const [active, setActive] = useState({ row: HEADER, column: 0 });
  const [dragged, setDragged] = useState<Record<number, number>>({});
  const fitting = useMemo(() => fittingWidths(columns, rows), [columns, rows]);
  const numeric = useMemo(() => columns.map(({ type }) => isNumeric(type)), [columns]);

  const total = paging?.total ?? rows.length;
  const rowAt = paging?.rowAt ?? ((index: number) => rows[index]);
  const widths = fitting.map((width, column) => dragged[column] ?? width);
  const gutter = 24 + 8 * String(total).length;
  const edges = edgesOf(widths, gutter);
  const edge = (column: number) => edges[column] ?? 0;
  const bodyHeight = view.height - HEADER_HEIGHT;
  const { height, scale } = verticalScale(total, bodyHeight);
  const rowsTop = view.top * scale;
  const first = Math.max(0, Math.floor(rowsTop / ROW_HEIGHT) - SPARE_ROWS);
  const last = Math.min(total, Math.ceil((rowsTop + bodyHeight) / ROW_HEIGHT) + SPARE_ROWS);
  const shown = range(0, columns.length).filter(
    (column) => edge(column + 1) > view.left - SPARE_PIXELS && edge(column) < view.left + view.width + SPARE_PIXELS,
  );
  const activeIsShown =
    shown.includes(active.column) && (active.row === HEADER || (active.row >= first && active.row < last));

  function measure() {
    const box = element.current;
    if (box) setView({ top: box.scrollTop, left: box.scrollLeft, width: box.clientWidth, height: box.clientHeight });
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => paging?.need(first, last));

  function moveTo(wantedRow: number, wantedColumn: number) {
    const box = element.current as HTMLElement;
    const row = Math.max(HEADER, Math.min(total - 1, wantedRow));
    const column = Math.max(0, Math.min(columns.length - 1, wantedColumn));
    const top = Math.max(0, row) * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(rowsTop, top + ROW_HEIGHT - bodyHeight)) / scale;
    box.scrollLeft = Math.min(edge(column) - gutter, Math.max(view.left, edge(column + 1) - view.width));
    setActive({ row, column });
    measure();
  }

  function open(row: number, column: number) {
    const cell = rowAt(row)?.[column];
    if (row === HEADER) paging?.sortBy(column);
    else if (cell !== undefined) showCell(columns[column] as Column, cell);
  }

  function resize(column: number, width: number) {
    setDragged((before) => ({ ...before, [column]: Math.max(MIN_WIDTH, width) }));
  }

  function onKeyDown(event: KeyboardEvent) {
    const { row, column } = active;
    const page = Math.max(1, Math.floor(bodyHeight / ROW_HEIGHT));
    const width = widths[column] ?? MIN_WIDTH;
    const actions: Record<string, () => void> = hasMod(event)
      ? {
          Home: () => moveTo(0, 0),
          End: () => moveTo(total, columns.length),
          ArrowUp: () => moveTo(0, column),
          ArrowDown: () => moveTo(total, column),
          c: () => copy(row === HEADER ? (columns[column]?.name ?? "") : (rowAt(row)?.[column] ?? "NULL")),
        }
      : {
          ArrowUp: () => moveTo(row - 1, column),
          ArrowDown: () => moveTo(row + 1, column),
          ArrowLeft: () => (event.shiftKey ? resize(column, width - 40) : moveTo(row, column - 1)),
          ArrowRight: () => (event.shiftKey ? resize(column, width + 40) : moveTo(row, column + 1)),
          PageUp: () => moveTo(row - page, column),
          PageDown: () => moveTo(row + page, column),
          Home: () => moveTo(row, 0),
          End: () => moveTo(row, columns.length),
          Enter: () => open(row, column),
        };
    const action = actions[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  function placed(row: number, column: number) {
    const isActive = row === active.row && column === active.column;
    return {
      id: isActive ? id : undefined,
      class: `cell${numeric[column] ? " number" : ""}${isActive ? " active" : ""}`,
      style: { left: `${edge(column)}px`, width: `${widths[column]}px` },
      "aria-colindex": column + 2,
      onMouseDown: () => setActive({ row, column }),
    };
  }

  function heading(column: number) {
    const { name, type } = columns[column] as Column;
    const sort = paging?.sort?.column === column ? paging.sort : undefined;
    return (
      <div
        key={column}
        role="columnheader"
        aria-sort={sort && (sort.descending ? "descending" : "ascending")}
        title={`${name}: ${type}`}
        {...placed(HEADER, column)}
        onClick={(event) => (event.target as Element).matches(".resizer") || open(HEADER, column)}
      >
        <span class="name">
          <span class="clip">{name}</span>
          {sort && <Icon of={sort.descending ? ArrowDown : ArrowUp} />}
        </span>
        <span class="type clip">{type}</span>
        <span
          class="resizer"
          onPointerDown={(event) => followDrag(event, (x) => resize(column, (widths[column] ?? 0) + x))}
        />
      </div>
    );
  }

  function line(index: number) {
    const row = rowAt(index);
    return (
      <div
        key={index}
        role="row"
        aria-rowindex={index + 2}
        aria-busy={row === undefined}
        style={{ top: `${index * ROW_HEIGHT - rowsTop + view.top}px` }}
      >
        <div role="rowheader" aria-colindex={1} class="gutter" style={{ width: `${gutter}px` }}>
          {index + 1}
        </div>
        {shown.map((column) => (
          <div key={column} role="gridcell" {...placed(index, column)} onDblClick={() => open(index, column)}>
            {row && cellContent(row[column] ?? null)}
          </div>
        ))}
      </div>
    );
  }

  const width = `${edge(columns.length)}px`;
  return (
    <div
      ref={element}
      class={paging ? "grid sortable" : "grid"}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-readonly
      aria-rowcount={total + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={activeIsShown ? id : undefined}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1} class="head" style={{ width }}>
        <div role="columnheader" aria-colindex={1} class="gutter" style={{ width: `${gutter}px` }}>
          <span class="unseen">Row</span>
        </div>
        {shown.map(heading)}
      </div>
      <div role="rowgroup" style={{ width, height: `${height}px` }}>
        {range(first, last).map(line)}
      </div>
    </div>
  );
}

function cellContent(cell: Cell) {
  if (cell === null) {
    return (
      <span class="null" role="img" aria-label="No value">
        NULL
      </span>
    );
  }
  const text = cell.length > SHOWN_CHARACTERS ? `${cell.slice(0, SHOWN_CHARACTERS)}…` : cell;
  return text.replace(/\r\n?|\n/g, " ↵ ");
}
