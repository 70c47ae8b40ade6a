import type { ComponentChildren } from "preact";

export interface TableColumn<T> {
  title: string;
  /** `main` takes the spare width, `number` is aligned right, and `minor` is left out on a phone. */
  look?: string;
  cell(item: T): ComponentChildren;
}

interface Props<T> {
  label: string;
  items: T[];
  keyOf(item: NoInfer<T>): string | number;
  columns: TableColumn<NoInfer<T>>[];
}

/** A list of things, such as files or users. The rows of a query belong in a `Grid`. */
export function DataTable<T>({ label, items, keyOf, columns }: Props<T>) {
  return (
    <table class="data" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ title, look }) => (
            <th key={title} scope="col" class={look}>
              <span class={look === "actions" ? "unseen" : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={keyOf(item)}>
            {columns.map(({ title, look, cell }) => (
              <td key={title} class={look}>
                {cell(item)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
