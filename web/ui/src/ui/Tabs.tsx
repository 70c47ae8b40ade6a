import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";
import { movedIndex } from "./keys";

interface Props<T extends string> {
  label: string;
  tabs: readonly { id: T; title: ComponentChildren }[];
  current: T;
  onSelect(id: T): void;
  onClose?(id: T): void;
}

export function Tabs<T extends string>({ label, tabs, current, onSelect, onClose }: Props<T>) {
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  const index = tabs.findIndex((tab) => tab.id === current);

  useEffect(() => {
    const tab = list.current?.children[index] as HTMLElement | undefined;
    if (hadFocus.current) tab?.focus();
    else if (onClose) tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
    hadFocus.current = false;
  });

  function onKeyDown(event: KeyboardEvent) {
    const next = tabs[movedIndex(event.key, index, tabs.length, "horizontal") ?? -1];
    if (next) onSelect(next.id);
    else if (event.key === "Delete" && onClose) onClose(current);
    else return;
    hadFocus.current = next?.id !== current;
    event.preventDefault();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
      {tabs.map(({ id, title }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === current}
          aria-keyshortcuts={onClose && "Delete"}
          tabIndex={id === current ? 0 : -1}
          onClick={(event) => ((event.target as Element).closest(".close") ? onClose?.(id) : onSelect(id))}
        >
          <span class="clip">{title}</span>
          {onClose && (
            <span class="close" title="Close (Delete)" aria-hidden="true">
              <Icon of={X} />
            </span>
          )}
        </button>
      ))}
    </div>
  );
}
