import { signal } from "@preact/signals";
import { FastForward, PanelLeft, Play, Plus, Save, Square } from "lucide";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useDatabases } from "../api/catalog";
import { MOD } from "../format";
import { ResultsPane } from "../results/ResultsPane";
import { Button, IconButton } from "../ui/Button";
import { dialog } from "../ui/dialogs";
import { StateMark } from "../ui/feedback";
import { Field, Select } from "../ui/fields";
import { hasMod } from "../ui/keys";
import { Tabs } from "../ui/Tabs";
import { toast } from "../ui/toasts";
import { cancelRun, closeTab, executions, isRunning, runTab, type Scope } from "./runs";
import { Sidebar } from "./Sidebar";
import { Splitter, textHeight } from "./Splitter";
import { SqlEditor } from "./SqlEditor";
import { saveQuery } from "./saved";
import { addTab, currentTab, selectTab, type Tab, tabs, updateTab } from "./tabs";
import { valueOfVariable, variablesIn } from "./variables";

const phoneWidth = matchMedia("(max-width: 760px)");

/** On a phone the sidebar covers the editor, so there it starts closed. */
const sidebarIsOpen = signal(!phoneWidth.matches);
const setSidebarOpen = (open: boolean) => {
  sidebarIsOpen.value = open;
};
phoneWidth.addEventListener("change", ({ matches }) => setSidebarOpen(!matches));

export function Workbench({ tab }: { tab: Tab }) {
  const host = useRef<HTMLDivElement>(null);
  const variableFields = useRef<HTMLDivElement>(null);
  const editor = useMemo(() => new SqlEditor(), []);

  const databases = useDatabases().value?.databases ?? [];
  const execution = executions.value[tab.id];
  const variables = useMemo(() => variablesIn(tab.sql), [tab.sql]);

  useEffect(() => editor.mount(host.current as HTMLElement), [editor]);
  useEffect(() => editor.show(tab), [editor, tab]);
  useEffect(() => editor.markError(execution?.answer), [editor, execution?.answer]);
  useEffect(() => {
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  });

  function run(scope: Scope) {
    editor.stopCompleting();
    // The signal has the last keystroke, which this render may not have seen.
    const latest = currentTab.value ?? tab;
    const names = variablesIn(latest.sql);
    const unset = names.filter((name) => valueOfVariable(latest, name) === undefined);
    if (unset.length === 0) return void runTab(latest, scope);
    // Asking once keeps an overlooked field from passing for an empty text.
    updateTab(latest.id, {
      variables: { ...latest.variables, ...Object.fromEntries(unset.map((name) => [name, ""])) },
    });
    setTimeout(() => variableFields.current?.querySelectorAll("input")[names.indexOf(unset[0] ?? "")]?.focus());
    toast(`Fill in ${unset.join(", ")}, then press Enter.`);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!hasMod(event) || event.altKey || dialog.value) return;
    if (event.key === "Enter") run(event.shiftKey ? {} : editor.scope());
    else if (event.key === ".") cancelRun(tab.id);
    else if (event.key === "s") saveQuery(currentTab.value ?? tab);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function backToText() {
    if (phoneWidth.matches) setSidebarOpen(false);
    editor.focus();
  }

  return (
    <div class="with-sidebar workbench">
      <h1 class="unseen">Editor</h1>
      {sidebarIsOpen.value && (
        <Sidebar
          onInsert={(text) => {
            editor.insert(text);
            backToText();
          }}
          onOpened={backToText}
        />
      )}
      <div class="fill">
        <div class="tab-strip">
          <IconButton
            icon={PanelLeft}
            label="Tables, saved queries and history"
            aria-expanded={sidebarIsOpen.value}
            onClick={() => setSidebarOpen(!sidebarIsOpen.value)}
          />
          <Tabs
            label="Queries"
            tabs={tabs.value.map(({ id, name }) => ({ id, title: <TabTitle id={id} name={name} /> }))}
            current={tab.id}
            onSelect={selectTab}
            onClose={(id) => closeTab(tabs.value.find((each) => each.id === id) ?? tab)}
          />
          <IconButton
            icon={Plus}
            label="New query"
            onClick={() => {
              editor.show(addTab({}));
              backToText();
            }}
          />
        </div>
        <div class="bar">
          {isRunning(execution) && !execution?.awaited ? (
            <Button
              class="run"
              icon={Square}
              title={`${MOD} .`}
              aria-busy={execution?.cancelled}
              onClick={() => cancelRun(tab.id)}
            >
              Cancel
            </Button>
          ) : (
            <Button
              class="run"
              look="primary"
              icon={Play}
              title={`Runs the selection, or the statement at the cursor (${MOD} Enter)`}
              onClick={() => run(editor.scope())}
            >
              Run
            </Button>
          )}
          <Button icon={FastForward} title={`${MOD} Shift Enter`} onClick={() => run({})}>
            <span class="wide-only">Run all</span>
          </Button>
          <Button look="quiet" icon={Save} title={`${MOD} S`} onClick={() => saveQuery(tab)}>
            <span class="wide-only">Save</span>
          </Button>
          <span class="grow" />
          <Select
            label="Database"
            value={tab.database}
            options={databases}
            onChange={(database) => updateTab(tab.id, { database })}
          />
        </div>
        <div class="sql" ref={host} style={{ height: `${textHeight.value}px` }} />
        {variables.length > 0 && (
          <div class="variables" role="group" aria-label="Variables" ref={variableFields}>
            {variables.map((name) => (
              <Field
                key={name}
                label={name}
                value={valueOfVariable(tab, name) ?? ""}
                onInput={(event) =>
                  updateTab(tab.id, { variables: { ...tab.variables, [name]: event.currentTarget.value } })
                }
                onKeyDown={(event) => event.key === "Enter" && run(editor.scope())}
              />
            ))}
          </div>
        )}
        <Splitter />
        <ResultsPane tab={tab} onShowError={() => editor.goToError(execution?.answer)} />
      </div>
    </div>
  );
}

function TabTitle({ id, name }: { id: string; name: string }) {
  const execution = executions.value[id];
  return (
    <>
      {isRunning(execution) && !execution?.awaited && <StateMark state="running" bare />}
      {name}
    </>
  );
}
