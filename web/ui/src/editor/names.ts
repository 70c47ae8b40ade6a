// What the editor knows of the warehouse's names. Each is asked for once, and again after tables have changed.
import { withQuery } from "../address";
import { catalogVersion, tablePath } from "../api/catalog";
import { get } from "../api/client";
import type { Language, Table, TableList, TableName } from "../api/types";
import { quoted } from "../sql";

const answers = new Map<string, Promise<unknown>>();
catalogVersion.subscribe(() => answers.clear());

/** Nothing, if the server refuses: a name that is being typed is often no table's. */
function remembered<T>(path: string): Promise<T | undefined> {
  if (!answers.has(path))
    answers.set(
      path,
      get(path).catch(() => undefined),
    );
  return answers.get(path) as Promise<T | undefined>;
}

export const language = () => remembered<Language>("/language");
export const databases = async () => (await remembered<{ databases: string[] }>("/databases"))?.databases ?? [];
export const describe = (table: TableName) => remembered<Table>(tablePath(table));

/** All of a database's tables if they are few, and else those whose names hold `part`. */
export async function tablesOf(database: string, part: string): Promise<TableList> {
  const all = await remembered<TableList>(withQuery("/tables", { database }));
  if (!all?.more || !part) return all ?? { tables: [], more: false };
  const some = await remembered<TableList>(withQuery("/tables", { database, search: part }));
  return { tables: some?.tables ?? [], more: true };
}

export const isKeyword = (word: string, keywords: string[]) => keywords.includes(word.toUpperCase());

/** A name as it must be typed: in backticks if it is a keyword or no plain word. */
export function spelled(name: string, keywords: string[] = []): string {
  return /^[a-z]\w*$/i.test(name) && !isKeyword(name, keywords) ? name : quoted(name);
}
