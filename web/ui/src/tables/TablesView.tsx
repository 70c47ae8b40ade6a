import { ArrowLeft, Table2, Trash2, Upload } from "lucide";
import { go, links, route } from "../route";
import { Empty } from "../ui/feedback";
import { Icon } from "../ui/Icon";
import { DroppedTables } from "./DroppedTables";
import { TableDetails } from "./TableDetails";
import { TableTree } from "./TableTree";
import { keyOf } from "./tree";

export function TablesView() {
  const [database, name] = route.value.parts;
  const selected = database && name ? { database, name } : undefined;
  const showsDropped = route.value.query.has("dropped");
  return (
    <div class={`with-sidebar ${selected || showsDropped ? "shows-content" : "shows-sidebar"}`}>
      <section class="sidebar" aria-label="Databases and tables">
        <TableTree selected={selected} onTable={(table) => go(links.table(table))} />
        <a class="button quiet" href={links.dropped}>
          <Icon of={Trash2} />
          Dropped tables
        </a>
      </section>
      <div class="page">
        <a class="back narrow-only" href={links.tables}>
          <Icon of={ArrowLeft} />
          All tables
        </a>
        {selected && <TableDetails key={keyOf(selected)} name={selected} />}
        {showsDropped && <DroppedTables />}
        {!selected && !showsDropped && (
          <Empty icon={Table2} title="Choose a table">
            <p>Its columns, partitions, size and first rows appear here.</p>
            <a class="button" href={links.import}>
              <Icon of={Upload} />
              Make a table of a file
            </a>
          </Empty>
        )}
      </div>
      {!selected && !showsDropped && <h1 class="unseen">Tables</h1>}
    </div>
  );
}
