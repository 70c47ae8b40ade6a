import { useMemo, useRef, useState } from "preact/hooks";
import { path } from "../address";
import { catalogChanged, useDatabases } from "../api/catalog";
import { asFailure, post } from "../api/client";
import { useAction } from "../api/hooks";
import type { Choice, Failure, Import, ImportOptions, Problem } from "../api/types";
import { openInEditor } from "../editor/runs";
import { currentTab } from "../editor/tabs";
import { bytes, count, plural } from "../format";
import { Grid } from "../grid/Grid";
import { qualified } from "../sql";
import { Button } from "../ui/Button";
import { Alert } from "../ui/feedback";
import { Field, Select } from "../ui/fields";
import { toast } from "../ui/toasts";
import { ColumnChoices } from "./ColumnChoices";
import { ReadingOptions } from "./ReadingOptions";
import { discardImport, importing } from "./upload";

const ROWS_WITHOUT_LIMIT = 100_000;

/** Shows what was inferred from a file, lets the user change it, and makes the table. */
export function Adjust({ file, found }: { file: File; found: Import }) {
  const [target, setTarget] = useState({
    database: currentTab.value?.database ?? "default",
    table: found.table,
    storedAs: "parquet",
  });
  const { options, columns, failure, revise } = useRevision(file, found);
  const creation = useAction();
  const databases = useDatabases().value?.databases ?? [];
  const preview = useMemo(() => previewOf(found), [found]);

  async function create() {
    const made = await post<{ database: string; table: string; rows: number }>(path`/imports/${found.id}/table`, {
      ...target,
      options,
      columns,
    });
    const from = qualified({ database: made.database, name: made.table });
    const sql = `SELECT * FROM ${from}${made.rows > ROWS_WITHOUT_LIMIT ? " LIMIT 1000" : ""}`;
    catalogChanged();
    toast(`Made ${made.database}.${made.table}, with ${plural(made.rows, "row")}.`);
    await openInEditor({ name: made.table, sql, database: made.database }, { run: true });
    discardImport();
  }

  function problemAlert({ column, count: times, line, value, message }: Problem) {
    const name = found.columns[column]?.name;
    const where = `${plural(times, "value")}, the first in line ${count(line)}: ${value}`;
    const retype = (choice: Choice, at: number) =>
      at === column ? { ...choice, type: "string", pattern: null } : choice;
    return (
      <Alert key={column} failure={{ message: name ? `${name}: ${message}` : message, hint: name && where }}>
        {name && <Button onClick={() => revise(options, columns.map(retype))}>Keep as text</Button>}
        {name && options.format === "csv" && (
          <Button onClick={() => revise({ ...options, nullTexts: [...(options.nullTexts ?? []), value] }, columns)}>
            Read it as NULL
          </Button>
        )}
      </Alert>
    );
  }

  return (
    <div class="page">
      <div class="row wrap">
        <h1 class="break">{file.name}</h1>
        <span class="muted">
          {bytes(file.size)} · {plural(found.total, "row")}
        </span>
      </div>
      <form
        class="fields"
        onSubmit={(event) => {
          event.preventDefault();
          creation.attempt(create);
        }}
      >
        <Select
          label="Database"
          value={target.database}
          options={databases}
          onChange={(database) => setTarget({ ...target, database })}
        />
        <Field
          label="Table"
          required
          value={target.table}
          onInput={(event) => setTarget({ ...target, table: event.currentTarget.value })}
        />
        <Select
          label="Stored as"
          value={target.storedAs}
          options={[
            ["parquet", "Parquet"],
            ["orc", "ORC"],
          ]}
          onChange={(storedAs) => setTarget({ ...target, storedAs })}
        />
        <div class="row">
          <Button type="submit" look="primary" disabled={found.columns.length === 0} aria-busy={creation.busy}>
            Create table
          </Button>
          <Button look="quiet" onClick={discardImport}>
            Discard
          </Button>
        </div>
      </form>
      {creation.failure && <Alert failure={creation.failure} />}
      {failure && <Alert failure={failure} />}
      {found.problems.map(problemAlert)}
      {found.notes.length > 0 && <p class="notice">{found.notes.join("\n")}</p>}
      <ReadingOptions
        open={found.columns.length === 0 || found.notes.length > 0}
        options={options}
        onChange={(next, keepColumns) => revise(next, keepColumns ? columns : undefined)}
      />
      {found.columns.length > 0 && (
        <div class="adjust">
          <ColumnChoices columns={columns} onChange={(next) => revise(options, next)} />
          <div class="framed">
            <Grid key={preview.columns.length} label="Preview" {...preview} />
          </div>
        </div>
      )}
    </div>
  );
}

/** Shows a change at once, and has the server read the file that way. Without columns, they are inferred again. */
function useRevision(file: File, found: Import) {
  const [wanted, setWanted] = useState<{ options: ImportOptions; columns?: Choice[]; failure?: Failure }>();
  const latest = useRef(0);
  async function revise(options: ImportOptions, columns: Choice[] | undefined) {
    const turn = ++latest.current;
    const isCurrent = () =>
      turn === latest.current && importing.value.step === "adjusting" && importing.value.file === file;
    setWanted({ options, columns });
    try {
      const revised = await post<Import>(path`/imports/${found.id}/preview`, { options, columns });
      if (!isCurrent()) return;
      importing.value = { step: "adjusting", file, found: revised };
      setWanted(undefined);
    } catch (error) {
      if (isCurrent()) setWanted({ options, columns, failure: asFailure(error) });
    }
  }
  return {
    options: wanted?.options ?? found.options,
    columns: wanted?.columns ?? found.columns,
    failure: wanted?.failure,
    revise,
  };
}

function previewOf({ columns, rows }: Import) {
  const isKept = (_: unknown, at: number) => !columns[at]?.skip;
  return { columns: columns.filter(isKept), rows: rows.map((row) => row.filter(isKept)) };
}
