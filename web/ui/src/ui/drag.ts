/** Follows the pointer from `start` until it is let go, and reports how far it has come. */
export function followDrag(start: PointerEvent, onMove: (x: number, y: number) => void) {
  const done = new AbortController();
  start.preventDefault();
  addEventListener("pointermove", (event) => onMove(event.clientX - start.clientX, event.clientY - start.clientY), {
    signal: done.signal,
  });
  addEventListener("pointerup", () => done.abort(), { signal: done.signal });
  addEventListener("pointercancel", () => done.abort(), { signal: done.signal });
}
