import { signal } from "@preact/signals";
import { Upload } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { importFiles } from "../import/upload";
import { Empty } from "../ui/feedback";

/** Set by a view that has its own use for dropped files. Anywhere else they are imported. */
export const dropHandler = signal<{ title: string; take(files: File[]): void } | null>(null);

const IMPORT = { title: "Drop the file to make a table of it", take: importFiles };

export function DropTarget() {
  const [over, setOver] = useState(false);

  useEffect(() => {
    const done = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", react: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          // Or the browser would open the file, and the editor would paste it.
          event.preventDefault();
          event.stopPropagation();
          react(event);
        },
        { capture: true, signal: done.signal },
      );
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => setOver(event.relatedTarget !== null));
    listen("drop", (event) => {
      setOver(false);
      (dropHandler.value ?? IMPORT).take([...(event.dataTransfer?.files ?? [])]);
    });
    return () => done.abort();
  }, []);

  return over ? (
    <div class="drop-target">
      <Empty icon={Upload} title={(dropHandler.value ?? IMPORT).title} />
    </div>
  ) : null;
}
