import { useMemo, useState } from "preact/hooks";
import type { Result } from "../api/types";
import { Grid, type Sort } from "../grid/Grid";
import { Button } from "../ui/Button";
import { Alert } from "../ui/feedback";
import { PagedRows } from "./PagedRows";

export function ResultGrid({ path, result }: { path: string; result: Result }) {
  const [sort, setSort] = useState<Sort>();
  const paged = useMemo(() => new PagedRows(path, result, sort), [path, result, sort]);
  const failure = paged.failure.value;

  /** Ascending, then descending, then as the query gave them. */
  function sortBy(column: number) {
    if (sort?.column !== column) setSort({ column, descending: false });
    else setSort(sort.descending ? undefined : { column, descending: true });
  }

  return (
    <div class="fill" data-pages={paged.version.value}>
      {failure && (
        <Alert failure={failure}>
          <Button onClick={paged.retry}>Try again</Button>
        </Alert>
      )}
      <Grid
        label="Result"
        columns={result.columns}
        rows={result.rows}
        paging={{ total: result.total, rowAt: paged.rowAt, need: paged.need, sort, sortBy }}
      />
      {result.total === 0 && <p class="no-rows">The query gave no rows.</p>}
    </div>
  );
}
