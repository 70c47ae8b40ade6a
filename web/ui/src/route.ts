import { signal } from "@preact/signals";
import { path, withQuery } from "./address";
import type { TableName } from "./api/types";

/** Where the user is: `#/tables/sales/orders` has the view `tables` and two parts. */
export const route = signal(readRoute());

addEventListener("hashchange", () => {
  route.value = readRoute();
});

function readRoute() {
  const [, address = "", search] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [view, ...parts] = address.split("/").map(decode);
  return { view: view || "editor", parts, query: new URLSearchParams(search) };
}

function decode(part: string) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function go(link: string) {
  location.hash = link;
}

export const links = {
  editor: "#/editor",
  import: "#/import",
  tables: "#/tables",
  dropped: "#/tables?dropped",
  table: ({ database, name }: TableName) => path`#/tables/${database}/${name}`,
  folder: (folder: string) => withQuery("#/files", { path: folder }),
  file: (file: string) => withQuery("#/files", { file }),
  jobs: "#/jobs",
  server: "#/jobs?server",
  job: (id: string) => path`#/jobs/${id}`,
};
