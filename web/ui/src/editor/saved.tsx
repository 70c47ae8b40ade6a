import { signal } from "@preact/signals";
import { Bookmark, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { path } from "../address";
import { put, remove } from "../api/client";
import { useGet } from "../api/hooks";
import type { Saved } from "../api/types";
import { MOD, oneLine } from "../format";
import { IconButton } from "../ui/Button";
import { type Fields, FormDialog, openDialog } from "../ui/dialogs";
import { Empty, Loaded } from "../ui/feedback";
import { Checkbox, Field, SearchBox } from "../ui/fields";
import { toast, toastFailure } from "../ui/toasts";
import { openInEditor } from "./runs";
import { newId, selectTab, type Tab, tabs, updateTab } from "./tabs";
import { valuesFor } from "./variables";

const version = signal(0);

async function store({ id, name, sql, database, variables }: Saved) {
  await put(path`/saved/${id}`, { name, sql, database, variables });
  version.value++;
}

export function saveQuery(tab: Tab) {
  async function submit(fields: Fields) {
    const name = fields.text("name").trim();
    const id = (fields.text("copy") ? undefined : tab.savedId) ?? newId();
    await store({ id, name, sql: tab.sql, database: tab.database, variables: valuesFor(tab) });
    updateTab(tab.id, { name, savedId: id });
    toast(`Saved ${name}.`);
  }
  openDialog(
    <FormDialog title="Save the query" action="Save" onSubmit={submit}>
      <Field label="Name" name="name" required defaultValue={tab.name} />
      {tab.savedId && <Checkbox name="copy">Save as a new query</Checkbox>}
    </FormDialog>,
  );
}

async function forget(query: Saved) {
  await remove(path`/saved/${query.id}`);
  version.value++;
  toast(`Deleted ${query.name}.`, { title: "Undo", run: () => store(query).catch(toastFailure) });
}

function open({ id, name, sql, database, variables }: Saved) {
  const already = tabs.value.find((tab) => tab.savedId === id && tab.sql === sql);
  if (already) selectTab(already.id);
  else openInEditor({ savedId: id, name, sql, database: database ?? "default", variables });
}

export function SavedList({ onOpened }: { onOpened(): void }) {
  const [search, setSearch] = useState("");
  const saved = useGet<{ queries: Saved[] }>("/saved", { version: version.value });
  const matches = ({ name, sql }: Saved) => `${name}\n${sql}`.toLowerCase().includes(search.toLowerCase());
  return (
    <>
      <SearchBox label="Search saved queries" value={search} onChange={setSearch} />
      <Loaded from={saved}>
        {({ queries }) =>
          queries.some(matches) ? (
            <ul class="queries" aria-label="Saved queries">
              {queries.filter(matches).map((query) => (
                <li key={query.id}>
                  <button
                    type="button"
                    onClick={() => {
                      open(query);
                      onOpened();
                    }}
                  >
                    <span class="clip">{query.name}</span>
                    <code class="clip muted">{oneLine(query.sql)}</code>
                  </button>
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${query.name}`}
                    onClick={() => forget(query).catch(toastFailure)}
                  />
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon={Bookmark} title={search ? "No saved query has that text" : "Nothing is saved yet"}>
              <p>
                <kbd>{MOD} S</kbd> keeps a query here.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
