import { signal } from "@preact/signals";
import { X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Button, IconButton } from "./Button";
import { Alert } from "./feedback";

/** The one dialog that is open. */
export const dialog = signal<VNode | null>(null);

export function openDialog(content: VNode) {
  dialog.value = content;
}

export function closeDialog() {
  // Closing the element itself gives the focus back to where it was.
  document.querySelector("dialog")?.close();
  dialog.value = null;
}

export function Modal({ label, look, children }: { label: string; look?: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    const first = element.current?.querySelector<HTMLElement>("input:not([hidden]), select, [data-focus]");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);
  return (
    <dialog
      ref={element}
      class={look}
      aria-label={label}
      onCancel={closeDialog}
      onMouseDown={(event) => event.target === element.current && closeDialog()}
    >
      {children}
    </dialog>
  );
}

export function Dialog({ title, look, children }: { title: string; look?: string; children: ComponentChildren }) {
  return (
    <Modal label={title} look={look}>
      <div class="stack">
        <div class="row">
          <h2 class="grow break">{title}</h2>
          <IconButton icon={X} label="Close" onClick={closeDialog} />
        </div>
        {children}
      </div>
    </Modal>
  );
}

export interface Fields {
  text(name: string): string;
  all(name: string): string[];
}

export function readFields(event: SubmitEvent): Fields {
  event.preventDefault();
  const data = new FormData(event.currentTarget as HTMLFormElement);
  return { text: (name) => String(data.get(name) ?? ""), all: (name) => data.getAll(name).map(String) };
}

interface FormProps {
  title: string;
  action: string;
  danger?: boolean;
  children: ComponentChildren;
  onSubmit(fields: Fields): unknown;
}

/** A question or a form. It closes when `onSubmit` succeeds, and shows why if it does not. */
export function FormDialog({ title, action, danger, children, onSubmit }: FormProps) {
  const { busy, failure, attempt } = useAction();
  function submit(event: SubmitEvent) {
    const fields = readFields(event);
    attempt(async () => {
      await onSubmit(fields);
      closeDialog();
    });
  }
  return (
    <Dialog title={title}>
      <form class="stack" onSubmit={submit}>
        {children}
        {failure && <Alert failure={failure} />}
        <div class="row end">
          <Button data-focus onClick={closeDialog}>
            Cancel
          </Button>
          <Button type="submit" look={danger ? "danger" : "primary"} aria-busy={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
