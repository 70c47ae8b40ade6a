import { signal } from "@preact/signals";
import { followDrag } from "../ui/drag";

const LEAST = 60;
const most = () => Math.max(LEAST, innerHeight - 280);
const bounded = (height: number) => Math.round(Math.max(LEAST, Math.min(most(), height)));

/** The height of the query's text. The results get the rest. */
export const textHeight = signal(bounded(Number(localStorage.getItem("skep.textHeight")) || innerHeight / 4));

function resize(height: number) {
  textHeight.value = bounded(height);
  localStorage.setItem("skep.textHeight", String(textHeight.value));
}

export function Splitter() {
  const height = textHeight.value;
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Height of the query"
      aria-valuemin={LEAST}
      aria-valuemax={most()}
      aria-valuenow={height}
      onPointerDown={(event) => followDrag(event, (_, y) => resize(height + y))}
      onKeyDown={(event) => resize(height + ({ ArrowUp: -40, ArrowDown: 40 }[event.key] ?? 0))}
    />
  );
}
