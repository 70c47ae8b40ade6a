import { signal } from "@preact/signals";
import { X } from "lucide";
import { asFailure } from "../api/client";
import { Button, IconButton } from "./Button";
import type { MenuItem } from "./Menu";

interface Toast {
  text: string;
  failed?: boolean;
  action?: MenuItem;
}

const current = signal<Toast | null>(null);
let timer: number | undefined;

function show(next: Toast | null) {
  current.value = next;
  clearTimeout(timer);
  // A failure stays until it has been seen.
  if (next && !next.failed) timer = window.setTimeout(() => show(null), next.action ? 12_000 : 4000);
}

export function toast(text: string, action?: MenuItem) {
  show({ text, action });
}

export function toastFailure(error: unknown) {
  const { message, hint } = asFailure(error);
  show({ text: hint ? `${message}\n${hint}` : message, failed: true });
}

export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    toastFailure(new Error("The browser did not allow copying. Select the text and copy it yourself."));
  }
}

export function Toasts() {
  const shown = current.value;
  return (
    <div class="toasts" role="status" aria-label="Notices">
      {shown && (
        <div class={shown.failed ? "toast failed" : "toast"}>
          <p class="grow break">{shown.text}</p>
          {shown.action && (
            <Button
              onClick={() => {
                show(null);
                shown.action?.run();
              }}
            >
              {shown.action.title}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => show(null)} />
        </div>
      )}
    </div>
  );
}
