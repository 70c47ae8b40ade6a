import { signal } from "@preact/signals";
import { path } from "../address";
import { catalogChanged } from "../api/catalog";
import { asFailure, get, post, remove } from "../api/client";
import type { Failure, Run } from "../api/types";
import { go, links } from "../route";
import { toast, toastFailure } from "../ui/toasts";
import { addTab, loadTabs, removeTab, type Tab, tabs, updateTab } from "./tabs";
import { valuesFor } from "./variables";

/** The latest run of a tab. */
export interface Execution {
  started: number;
  /** True until the server's first answer. The run before stays on screen for that long, so nothing flickers. */
  awaited: boolean;
  cancelled: boolean;
  answer?: Answer;
}

export interface Answer {
  /** The tab's whole text at the start, and the part of it that was sent, which begins at `base`. */
  text: string;
  script: string;
  base: number;
  run?: Run;
  failure?: Failure;
}

/** The part of a tab's text to run: a range, or the statement at a cursor, or else all of it. */
export interface Scope {
  from?: number;
  to?: number;
  cursor?: number;
}

const WAIT = 300;

export const executions = signal<Record<string, Execution | undefined>>({});
export const finishedRuns = signal(0);

export const isRunning = (execution: Execution | undefined) =>
  execution !== undefined && (execution.awaited || execution.answer?.run?.state === "running");

function record(tabId: string, change: Partial<Execution>) {
  const before = executions.value[tabId] ?? { started: 0, awaited: false, cancelled: false };
  executions.value = { ...executions.value, [tabId]: { ...before, ...change } };
}

export async function runTab(tab: Tab, { from = 0, to, cursor }: Scope = {}) {
  if (isRunning(executions.value[tab.id])) return toast("This tab is still running. Cancel it, or open another tab.");
  const sent = { text: tab.sql, script: tab.sql.slice(from, to), base: from };
  record(tab.id, { started: Date.now(), awaited: true, cancelled: false });
  try {
    let run = await post<Run>("/runs", {
      sql: sent.script,
      variables: valuesFor(tab),
      cursor,
      session: tab.id,
      database: tab.database,
      wait: WAIT,
    });
    while (run.state === "running") {
      record(tab.id, { awaited: false, answer: { ...sent, run } });
      if (executions.value[tab.id]?.cancelled) await post(path`/runs/${run.id}/cancel`);
      run = await get<Run>(path`/runs/${run.id}`, { wait: WAIT });
    }
    record(tab.id, { awaited: false, answer: { ...sent, run } });
    if (run.database !== tab.database) updateTab(tab.id, { database: run.database });
    if (run.statements.some(({ state, result }) => state === "succeeded" && !result)) catalogChanged();
  } catch (error) {
    record(tab.id, { awaited: false, answer: { ...sent, failure: asFailure(error) } });
  }
  finishedRuns.value++;
}

export function cancelRun(tabId: string) {
  if (isRunning(executions.value[tabId])) record(tabId, { cancelled: true });
}

export function closeTab(tab: Tab) {
  removeTab(tab.id);
  if (executions.value[tab.id]) {
    executions.value = { ...executions.value, [tab.id]: undefined };
    // A session that is not closed here ends when it has been idle.
    remove(path`/sessions/${tab.id}`).catch(() => {});
  }
  const { id: _, ...content } = tab;
  if (tab.sql.trim()) toast(`Closed ${tab.name}.`, { title: "Reopen", run: () => addTab(content) });
}

/** Shows a query in a tab of its own, from any view. */
export async function openInEditor(content: Partial<Tab>, { run = false } = {}) {
  try {
    if (tabs.value.length === 0) await loadTabs();
    const tab = addTab(content);
    if (!isRunning(executions.value[tab.id])) executions.value = { ...executions.value, [tab.id]: undefined };
    go(links.editor);
    if (run) await runTab(tab);
  } catch (error) {
    toastFailure(error);
  }
}
