import { signal } from "@preact/signals";
import { path } from "../address";
import { useGet } from "./hooks";
import type { TableName } from "./types";

/** Goes up when tables may have changed, which makes all that shows them ask again. */
export const catalogVersion = signal(0);

export function catalogChanged() {
  catalogVersion.value++;
}

export const tablePath = ({ database, name }: TableName) => path`/tables/${database}/${name}`;

export const useCatalog = <T>(address: string | null) => useGet<T>(address, { version: catalogVersion.value });

export const useDatabases = () => useCatalog<{ databases: string[] }>("/databases");
