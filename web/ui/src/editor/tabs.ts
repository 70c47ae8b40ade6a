import { computed, signal } from "@preact/signals";
import { get, put } from "../api/client";
import type { ChartChoices } from "../chart/choices";
import { toastFailure } from "../ui/toasts";

export interface Tab {
  /** Also names the tab's session on the server. */
  id: string;
  name: string;
  sql: string;
  database: string;
  variables: Record<string, string>;
  /** The saved query that it was opened from or saved as. */
  savedId?: string;
  view: "rows" | "chart";
  chart?: ChartChoices;
}

interface Stored {
  tabs: Tab[];
  current: string;
}

const SAVE_DELAY = 400;

/** Browsers refuse a larger request from a page that is closing. */
const LAST_WORDS = 20_000;

const stored = signal<Stored | undefined>(undefined);
let unsaved = false;
let saving: Promise<unknown> = Promise.resolve();
let changes = 0;
let timer: number | undefined;

export const tabs = computed(() => stored.value?.tabs ?? []);
export const currentTab = computed(() => tabs.value.find(({ id }) => id === stored.value?.current) ?? tabs.value[0]);

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

/** Takes the server's tabs, which another window may have changed, unless this one has newer ones. */
export async function loadTabs() {
  const before = changes;
  await saveTabs();
  const answer = await get<Partial<Stored>>("/tabs");
  if (stored.value && (changes !== before || !answer.tabs?.length)) return;
  const list = Array.isArray(answer.tabs) ? answer.tabs.map((tab) => ({ ...blankTab([]), ...tab })) : [];
  stored.value = { tabs: list.length > 0 ? list : [blankTab([])], current: answer.current ?? "" };
}

/** Sends what has changed, after any earlier save, so that an old state never overtakes a new one. */
export function saveTabs(): Promise<unknown> {
  const send = async () => {
    if (!unsaved || !stored.value) return;
    unsaved = false;
    try {
      await put("/tabs", stored.value, { keepalive: isSmall() });
    } catch (error) {
      unsaved = true;
      throw error;
    }
  };
  clearTimeout(timer);
  saving = saving.then(send, send);
  return saving;
}

const isSmall = () => JSON.stringify(stored.value).length < LAST_WORDS;

addEventListener("beforeunload", (event) => {
  if (!unsaved) return;
  saveTabs().catch(toastFailure);
  if (!isSmall()) event.preventDefault();
});

function change(next: Partial<Stored>) {
  stored.value = { tabs: tabs.value, current: currentTab.value?.id ?? "", ...next };
  changes++;
  unsaved = true;
  clearTimeout(timer);
  timer = window.setTimeout(() => saveTabs().catch(toastFailure), SAVE_DELAY);
}

function blankTab(others: Tab[]): Tab {
  let number = 1;
  while (others.some(({ name }) => name === `Query ${number}`)) number++;
  const database = currentTab.value?.database ?? "default";
  return { id: newId(), name: `Query ${number}`, sql: "", database, variables: {}, view: "rows" };
}

/** Opens a tab. One with a query takes the place of a current tab that is empty. */
export function addTab(content: Partial<Tab>): Tab {
  const empty = content.sql && !currentTab.value?.sql.trim() ? currentTab.value : undefined;
  const others = tabs.value.filter((tab) => tab !== empty);
  const tab = { ...blankTab(others), ...(empty && { id: empty.id }), ...content };
  change({ tabs: [...others, tab], current: tab.id });
  return tab;
}

export function selectTab(id: string) {
  change({ current: id });
}

export function updateTab(id: string, content: Partial<Tab>) {
  change({ tabs: tabs.value.map((tab) => (tab.id === id ? { ...tab, ...content } : tab)) });
}

export function removeTab(id: string) {
  const index = tabs.value.findIndex((tab) => tab.id === id);
  const others = tabs.value.filter((tab) => tab.id !== id);
  const neighbour = others[Math.min(index, others.length - 1)] ?? blankTab([]);
  change({
    tabs: others.length > 0 ? others : [neighbour],
    ...(currentTab.value?.id === id && { current: neighbour.id }),
  });
}
