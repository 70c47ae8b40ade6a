import { Copy, Play, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { withQuery } from "../address";
import { catalogChanged, tablePath, useCatalog } from "../api/catalog";
import { remove } from "../api/client";
import { useGet } from "../api/hooks";
import type { Rows, Table, TableName } from "../api/types";
import { openInEditor } from "../editor/runs";
import { bytes, count, moment, plural } from "../format";
import { Grid } from "../grid/Grid";
import { go, links } from "../route";
import { qualified } from "../sql";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { DataTable } from "../ui/DataTable";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Facts, Loaded } from "../ui/feedback";
import { Pager } from "../ui/Pager";
import { Tabs } from "../ui/Tabs";
import { copy, toast } from "../ui/toasts";
import { undrop } from "./DroppedTables";
import { keyOf } from "./tree";

const PARTITIONS_PAGE = 100;

export function TableDetails({ name }: { name: TableName }) {
  return <Loaded from={useCatalog<Table>(tablePath(name))}>{(table) => <Details table={table} />}</Loaded>;
}

function Details({ table }: { table: Table }) {
  const [panel, setPanel] = useState("columns");
  const size = useGet<{ bytes: number; files: number; rows: number | null }>(
    table.location ? `${tablePath(table)}/size` : null,
  );
  const panels = [
    { id: "columns", title: "Columns", shown: true },
    { id: "sample", title: "Sample", shown: table.readable },
    {
      id: "partitions",
      title: "Partitions",
      shown: table.readable && table.columns.some(({ partition }) => partition),
    },
    { id: "ddl", title: "DDL", shown: table.ddl !== null },
  ];
  const query = { name: table.name, sql: `SELECT * FROM ${qualified(table)} LIMIT 1000` };
  return (
    <>
      <div class="row wrap">
        <h1 class="break">
          <span class="muted">{table.database}.</span>
          {table.name}
        </h1>
        <span class="badge">{table.kind}</span>
        {table.transactional && <span class="badge">transactional</span>}
        <div class="row end grow">
          <Button
            look="primary"
            icon={Play}
            disabled={!table.readable}
            onClick={() => openInEditor(query, { run: true })}
          >
            Query
          </Button>
          <Button icon={Trash2} onClick={() => confirmDrop(table)}>
            Drop
          </Button>
        </div>
      </div>
      {table.comment && <p class="break">{table.comment}</p>}
      <Facts
        facts={{
          Owner: table.owner,
          Created: table.created && moment(table.created),
          Format: table.format,
          Size: size.value
            ? `${bytes(size.value.bytes)} in ${plural(size.value.files, "file")}`
            : table.location && (size.failure?.message ?? "…"),
          Rows: size.value?.rows != null && count(size.value.rows),
          Buckets: table.buckets && `${table.buckets.count} by ${table.buckets.columns.join(", ")}`,
          Location: table.location && <Location path={table.location} />,
        }}
      />
      {!table.readable && <p class="notice">You may not read this table's rows. Its owner can grant you SELECT.</p>}
      <Tabs label="About the table" tabs={panels.filter(({ shown }) => shown)} current={panel} onSelect={setPanel} />
      {panel === "columns" && <Columns table={table} />}
      {panel === "sample" && <Sample table={table} />}
      {panel === "partitions" && <Partitions table={table} />}
      {panel === "ddl" && (
        <>
          <Code label="DDL">{table.ddl ?? ""}</Code>
          <div class="row">
            <Button icon={Copy} onClick={() => copy(table.ddl ?? "")}>
              Copy
            </Button>
          </div>
        </>
      )}
    </>
  );
}

/** The file browser has only the default file system, whose paths have no scheme. */
function Location({ path }: { path: string }) {
  return path.startsWith("/") ? <a href={links.folder(path)}>{path}</a> : path;
}

function Columns({ table }: { table: Table }) {
  return (
    <DataTable
      label="Columns"
      items={table.columns}
      keyOf={({ name }) => name}
      columns={[
        {
          title: "Name",
          cell: ({ name, partition }) => (
            <>
              {name} {partition && <span class="badge">partition</span>}
            </>
          ),
        },
        { title: "Type", look: "wraps", cell: ({ type }) => <code>{type}</code> },
        { title: "Comment", look: "wraps", cell: ({ comment }) => comment },
      ]}
    />
  );
}

function Sample({ table }: { table: Table }) {
  return (
    <Loaded from={useGet<Rows>(`${tablePath(table)}/sample`)}>
      {(sample) => (
        <div class="framed">
          <Grid label="Sample rows" {...sample} />
          {sample.rows.length === 0 && <p class="no-rows">The table has no rows.</p>}
        </div>
      )}
    </Loaded>
  );
}

function Partitions({ table }: { table: Table }) {
  const [offset, setOffset] = useState(0);
  const listing = useCatalog<{ partitions: { name: string; location: string }[]; total: number }>(
    withQuery(`${tablePath(table)}/partitions`, { offset, limit: PARTITIONS_PAGE }),
  );
  return (
    <Loaded from={listing}>
      {({ partitions, total }) => (
        <>
          <DataTable
            label="Partitions"
            items={partitions}
            keyOf={({ name }) => name}
            columns={[
              { title: plural(total, "partition"), look: "wraps", cell: ({ name }) => name },
              { title: "Location", look: "wraps", cell: ({ location }) => <Location path={location} /> },
            ]}
          />
          <Pager offset={offset} size={PARTITIONS_PAGE} total={total} onChange={setOffset} />
        </>
      )}
    </Loaded>
  );
}

function confirmDrop(table: Table) {
  async function drop() {
    await remove(tablePath(table));
    go(links.tables);
    catalogChanged();
    toast(`Dropped ${keyOf(table)}.`, { title: "Undrop", run: () => undrop(table) });
  }
  openDialog(
    <FormDialog title={`Drop ${keyOf(table)}?`} action="Drop" danger onSubmit={drop}>
      <p>
        {/'auto\.purge'\s*=\s*'true'/i.test(table.ddl ?? "")
          ? "It has auto.purge set, so it skips the trash and cannot be brought back."
          : "It goes to the trash, and Dropped tables can bring it back. Its grants end."}
      </p>
    </FormDialog>,
  );
}
