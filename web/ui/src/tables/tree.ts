// The tree's items as one flat list, of which only the open branches have been fetched.
import { signal } from "@preact/signals";
import { withQuery } from "../address";
import { catalogVersion, tablePath } from "../api/catalog";
import { asFailure, get } from "../api/client";
import type { Failure, ListedTable, Table, TableList, TableName } from "../api/types";

export type Item = { key: string; level: number; title: string; open?: boolean } & (
  | { kind: "database" | "note" }
  | { kind: "table"; table: ListedTable }
  | { kind: "column"; type: string }
  | { kind: "more"; list: string }
);

/** About a screenful, so that a database opens as quickly with many tables as with few. */
const PAGE = 40;

const openKeys = signal(new Set(["default"]));
const pageCounts = signal(new Map<string, number>());
const answers = new Map<string, { version: number; value?: unknown; failure?: Failure }>();
const arrivals = signal(0);

export const keyOf = ({ database, name }: TableName) => `${database}.${name}`;

export function setOpen(key: string, open: boolean) {
  const keys = new Set(openKeys.peek());
  if (open) keys.add(key);
  else keys.delete(key);
  openKeys.value = keys;
}

export function showMore(list: string) {
  pageCounts.value = new Map(pageCounts.value).set(list, (pageCounts.value.get(list) ?? 1) + 1);
}

/** What is known of `path` now. Whoever asks while rendering is rendered again when a newer answer arrives. */
function known<T>(path: string): { value?: T; failure?: Failure } {
  arrivals.value;
  const version = catalogVersion.value;
  if (answers.get(path)?.version !== version) {
    answers.set(path, { ...answers.get(path), version });
    get(path)
      .then(
        (value) => ({ value }),
        (error) => ({ failure: asFailure(error) }),
      )
      .then((outcome) => {
        if (answers.get(path)?.version === version) answers.set(path, { version, ...outcome });
        arrivals.value++;
      });
  }
  return answers.get(path) as { value?: T; failure?: Failure };
}

const note = (key: string, level: number, title: string): Item => ({ key: `${key}#note`, level, title, kind: "note" });

export function treeItems(search: string, withColumns: boolean): Item[] {
  if (search) {
    const [, database, part = search] = /^([^.]+)\.(.*)$/.exec(search) ?? [];
    return tableItems({ database, search: part }, 1, withColumns);
  }
  const { value, failure } = known<{ databases: string[] }>("/databases");
  if (failure) return [note("", 1, failure.message)];
  return (value?.databases ?? []).flatMap((database) => {
    const open = openKeys.value.has(database);
    const item: Item = { key: database, level: 1, title: database, open, kind: "database" };
    return open ? [item, ...tableItems({ database }, 2, withColumns)] : [item];
  });
}

function tableItems(query: { database?: string; search?: string }, level: number, withColumns: boolean): Item[] {
  const list = withQuery("/tables", query);
  const items: Item[] = [];
  const pages = pageCounts.value.get(list) ?? 1;
  for (let page = 0; page < pages; page++) {
    const { value, failure } = known<TableList>(withQuery("/tables", { ...query, offset: page * PAGE, limit: PAGE }));
    if (!value) return [...items, note(list, level, failure?.message ?? "…")];
    for (const table of value.tables) {
      const key = keyOf(table);
      const open = withColumns ? openKeys.value.has(key) : undefined;
      items.push({ key, level, title: level === 1 ? key : table.name, open, kind: "table", table });
      if (open) items.push(...columnItems(table, level + 1));
    }
    if (!value.more) {
      return items.length > 0 ? items : [note(list, level, level === 1 ? "No table has that name" : "No tables yet")];
    }
  }
  return [...items, { key: `${list}#${pages}`, level, title: "More…", kind: "more", list }];
}

function columnItems(table: TableName, level: number): Item[] {
  const { value, failure } = known<Table>(tablePath(table));
  if (!value) return [note(keyOf(table), level, failure?.message ?? "…")];
  return value.columns.map(({ name, type }) => ({
    key: `${keyOf(table)}.${name}`,
    level,
    title: name,
    kind: "column",
    type,
  }));
}
