import { Trash2, Undo2 } from "lucide";
import { catalogChanged, tablePath, useCatalog } from "../api/catalog";
import { post } from "../api/client";
import type { TableName } from "../api/types";
import { moment } from "../format";
import { go, links } from "../route";
import { Button } from "../ui/Button";
import { DataTable } from "../ui/DataTable";
import { Empty, Loaded } from "../ui/feedback";
import { toast, toastFailure } from "../ui/toasts";
import { keyOf } from "./tree";

export function undrop(table: TableName) {
  post(`${tablePath(table)}/undrop`).then(() => {
    catalogChanged();
    go(links.table(table));
    toast(`${keyOf(table)} is back.`);
  }, toastFailure);
}

export function DroppedTables() {
  const dropped = useCatalog<{ tables: (TableName & { dropped: string })[] }>("/dropped");
  return (
    <>
      <h1>Dropped tables</h1>
      <Loaded from={dropped}>
        {({ tables }) =>
          tables.length === 0 ? (
            <Empty icon={Trash2} title="No table is in the trash">
              <p>A table that you drop waits here for some days, and can be brought back.</p>
            </Empty>
          ) : (
            <DataTable
              label="Dropped tables"
              items={tables}
              keyOf={keyOf}
              columns={[
                { title: "Table", look: "main", cell: keyOf },
                { title: "Dropped", cell: (table) => moment(table.dropped) },
                {
                  title: "Actions",
                  look: "actions",
                  cell: (table) => (
                    <Button icon={Undo2} aria-label={`Undrop ${keyOf(table)}`} onClick={() => undrop(table)}>
                      Undrop
                    </Button>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
    </>
  );
}
