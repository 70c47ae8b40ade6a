import type { IconNode } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { movedIndex } from "./keys";

export interface MenuItem {
  title: string;
  run(): void;
}

export function Menu({ title, icon, items }: { title: string; icon: IconNode; items: MenuItem[] }) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const entries = () => [...(list.current?.querySelectorAll("button") ?? [])];

  useLayoutEffect(() => {
    if (open) list.current?.querySelector("button")?.focus();
  }, [open]);

  function close() {
    setOpen(false);
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const index = entries().indexOf(event.target as HTMLButtonElement);
    const next = entries()[movedIndex(event.key, index, items.length, "vertical") ?? -1];
    if (next) next.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    // Safari gives a pressed button no focus, so the press must not take it from the menu either.
    <div class="menu" onMouseDownCapture={(event) => open && event.preventDefault()}>
      <Button
        ref={button}
        look="quiet"
        icon={icon}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span class="clip wide-only">{title}</span>
      </Button>
      {open && (
        <div
          role="menu"
          aria-label={title}
          ref={list}
          onKeyDown={onKeyDown}
          onFocusOut={(event) => setOpen(event.currentTarget.contains(event.relatedTarget as Node))}
        >
          {items.map((item) => (
            <button
              key={item.title}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                item.run();
              }}
            >
              {item.title}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
