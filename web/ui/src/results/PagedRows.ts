import { signal } from "@preact/signals";
import { asFailure, get } from "../api/client";
import type { Failure, Result, Row } from "../api/types";
import type { Sort } from "../grid/Grid";

const PAGE = 400;
const LOOK_AHEAD = 100;
const KEPT = 20_000;

/** The rows of a result in one order, fetched as they come into sight. The server sorts, by the values' own types. */
export class PagedRows {
  /** Goes up when rows have arrived. */
  readonly version = signal(0);
  readonly failure = signal<Failure | undefined>(undefined);
  private readonly rows: Map<number, Row>;
  private wanted = { from: 0, to: 0 };
  private fetching = false;

  constructor(
    private readonly path: string,
    private readonly result: Result,
    private readonly sort: Sort | undefined,
  ) {
    this.rows = new Map(sort ? [] : result.rows.entries());
  }

  rowAt = (index: number) => this.rows.get(index);

  need = (from: number, to: number) => {
    this.wanted = { from: Math.max(0, from - LOOK_AHEAD), to: Math.min(this.result.total, to + LOOK_AHEAD) };
    if (!this.fetching && !this.failure.value) this.fetchMissing();
  };

  retry = () => {
    this.failure.value = undefined;
  };

  /** One request at a time, so that dragging the scroll bar asks only for where it is now. */
  private async fetchMissing() {
    this.fetching = true;
    try {
      for (let offset = this.nextOffset(); offset !== undefined; offset = this.nextOffset()) {
        const query = { offset, limit: PAGE, sort: this.sort?.column, descending: this.sort?.descending };
        const { rows } = await get<Result>(this.path, query);
        if (rows.length === 0) throw new Error("The server no longer has these rows. Run the query again.");
        if (this.rows.size > KEPT) this.forgetDistantRows();
        for (const [index, row] of rows.entries()) this.rows.set(offset + index, row);
        this.version.value++;
      }
    } catch (error) {
      this.failure.value = asFailure(error);
    } finally {
      this.fetching = false;
    }
  }

  private nextOffset(): number | undefined {
    const { from, to } = this.wanted;
    let missing = from;
    while (missing < to && this.rows.has(missing)) missing++;
    if (missing >= to) return undefined;
    // Starting at the page's edge serves someone who scrolls up as well.
    while (missing % PAGE > 0 && !this.rows.has(missing - 1)) missing--;
    return missing;
  }

  private forgetDistantRows() {
    for (const index of this.rows.keys()) {
      if (Math.abs(index - this.wanted.from) > KEPT / 4) this.rows.delete(index);
    }
  }
}
