import { ChevronDown, ChevronRight, Database, Eye, Table2 } from "lucide";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { useSettled } from "../api/hooks";
import type { TableName } from "../api/types";
import { SearchBox } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { movedIndex } from "../ui/keys";
import { type Item, keyOf, setOpen, showMore, treeItems } from "./tree";

interface Props {
  selected?: TableName;
  onTable(table: TableName): void;
  /** If given, tables open to show their columns. */
  onColumn?(name: string): void;
}

export function TableTree({ selected, onTable, onColumn }: Props) {
  const id = useId();
  const tree = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const [activeKey, setActiveKey] = useState("");
  const items = treeItems(useSettled(search.trim(), 100), onColumn !== undefined);
  const index = Math.max(
    0,
    items.findIndex(({ key }) => key === activeKey),
  );

  const database = selected?.database;
  useEffect(() => {
    if (database) setOpen(database, true);
  }, [database]);

  // Scrolling to the end of a long list fetches its next page.
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries)
        if (isIntersecting) showMore(target.getAttribute("data-list") ?? "");
    });
    for (const element of tree.current?.querySelectorAll("[data-list]") ?? []) observer.observe(element);
    return () => observer.disconnect();
  });

  function activate(item: Item) {
    if (item.kind === "table") onTable(item.table);
    else if (item.kind === "column") onColumn?.(item.title);
    else if (item.kind === "more") showMore(item.list);
    else if (item.kind === "database") setOpen(item.key, !item.open);
  }

  function moveTo(next: number) {
    // "More…" is about to be replaced, so the place to stay is the item before it.
    setActiveKey(items[items[next]?.kind === "more" ? next - 1 : next]?.key ?? activeKey);
    tree.current?.children[next]?.scrollIntoView({ block: "nearest" });
  }

  function onKeyDown(event: KeyboardEvent) {
    const item = items[index];
    const next = movedIndex(event.key, index, items.length, "vertical");
    if (!item) return;
    if (next !== undefined) moveTo(next);
    else if (event.key === "Enter") activate(item);
    else if (event.key === "ArrowRight" && item.open === false) setOpen(item.key, true);
    else if (event.key === "ArrowLeft" && item.open) setOpen(item.key, false);
    else if (event.key === "ArrowRight") moveTo(item.open ? index + 1 : index);
    else if (event.key === "ArrowLeft")
      moveTo(items.findLastIndex(({ level }, at) => at < index && level < item.level));
    else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent, item: Item) {
    setActiveKey(item.key);
    // A table that can open does so on a click, and is taken on a double click.
    if (item.open !== undefined) setOpen(item.key, !item.open);
    if (item.open === undefined || (item.kind === "table" && event.detail === 2)) activate(item);
  }

  return (
    <>
      <SearchBox label="Search tables" value={search} onChange={setSearch} />
      <div
        ref={tree}
        class="tree"
        role="tree"
        tabIndex={0}
        aria-label="Tables"
        aria-busy={items.length === 0}
        aria-activedescendant={items.length > 0 ? `${id}-${index}` : undefined}
        onKeyDown={onKeyDown}
      >
        {items.map((item, at) => (
          <div
            key={item.key}
            id={`${id}-${at}`}
            role="treeitem"
            class={`${item.kind}${at === index ? " active" : ""}`}
            style={{ "--level": item.level }}
            title={item.kind === "column" ? `${item.title}: ${item.type}` : item.title}
            aria-level={item.level}
            aria-expanded={item.open}
            aria-selected={selected !== undefined && item.key === keyOf(selected)}
            data-list={item.kind === "more" ? item.list : undefined}
            onClick={(event) => onClick(event, item)}
          >
            {item.open === undefined ? <span class="icon" /> : <Icon of={item.open ? ChevronDown : ChevronRight} />}
            {item.kind === "database" && <Icon of={Database} />}
            {item.kind === "table" && <Icon of={item.table.kind.endsWith("view") ? Eye : Table2} />}
            <span class="clip">{item.title}</span>
            {item.kind === "column" && <small class="clip">{item.type}</small>}
          </div>
        ))}
      </div>
    </>
  );
}
