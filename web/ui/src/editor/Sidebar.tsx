import { signal } from "@preact/signals";
import { TableTree } from "../tables/TableTree";
import { Tabs } from "../ui/Tabs";
import { HistoryList } from "./HistoryList";
import { language, spelled } from "./names";
import { SavedList } from "./saved";
import { currentTab } from "./tabs";

const PANELS = [
  { id: "tables", title: "Tables" },
  { id: "saved", title: "Saved" },
  { id: "history", title: "History" },
] as const;

const panel = signal<(typeof PANELS)[number]["id"]>("tables");

export function Sidebar({ onInsert, onOpened }: { onInsert(text: string): void; onOpened(): void }) {
  async function insert(...parts: string[]) {
    const keywords = (await language())?.keywords;
    onInsert(parts.map((part) => spelled(part, keywords)).join("."));
  }
  return (
    <section class="sidebar" aria-label="Tables, saved queries and history">
      <Tabs
        label="Side panels"
        tabs={PANELS}
        current={panel.value}
        onSelect={(id) => {
          panel.value = id;
        }}
      />
      {panel.value === "tables" && (
        <TableTree
          onTable={({ database, name }) =>
            database === currentTab.value?.database ? insert(name) : insert(database, name)
          }
          onColumn={insert}
        />
      )}
      {panel.value === "saved" && <SavedList onOpened={onOpened} />}
      {panel.value === "history" && <HistoryList onOpened={onOpened} />}
    </section>
  );
}
