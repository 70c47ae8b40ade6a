import { signal } from "@preact/signals";
import { withQuery } from "../address";
import { get, upload } from "../api/client";
import { checkUploadSize } from "../api/login";
import type { Listing } from "../api/types";
import { plural } from "../format";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { toast, toastFailure } from "../ui/toasts";
import { filesVersion } from "./actions";
import { childOf } from "./paths";

const current = signal<{ name: string; share: number; abort: AbortController } | null>(null);
let queue = Promise.resolve();

/** Sends files one after another. It asks first if that would replace any. */
export async function uploadFiles(folder: string, files: File[]) {
  const enqueue = (overwrite: boolean) => {
    queue = queue.then(() => send(folder, files, overwrite));
  };
  try {
    const taken: string[] = [];
    for (const file of files) {
      checkUploadSize(file);
      const { entries } = await get<Listing>("/files", { path: folder, search: file.name });
      if (entries.some(({ name }) => name === file.name)) taken.push(file.name);
    }
    if (taken.length === 0) return enqueue(false);
    openDialog(
      <FormDialog
        title={`Replace ${plural(taken.length, "file")}?`}
        action="Replace"
        danger
        onSubmit={() => enqueue(true)}
      >
        <p class="break">This folder already has {taken.join(", ")}.</p>
      </FormDialog>,
    );
  } catch (error) {
    toastFailure(error);
  }
}

async function send(folder: string, files: File[], overwrite: boolean) {
  const abort = new AbortController();
  try {
    for (const file of files) {
      const progress = (share: number) => {
        current.value = { name: file.name, share, abort };
      };
      progress(0);
      await upload(
        "PUT",
        withQuery("/files/content", { path: childOf(folder, file.name), overwrite }),
        file,
        progress,
        abort.signal,
      );
      filesVersion.value++;
    }
    toast(`Uploaded ${plural(files.length, "file")}.`);
  } catch (error) {
    if (!abort.signal.aborted) toastFailure(error);
  }
  current.value = null;
}

export function UploadProgress() {
  const sending = current.value;
  return (
    sending && (
      <div class="row">
        <span class="clip">{sending.name}</span>
        <progress class="grow" aria-label="Upload" value={sending.share} />
        <Button onClick={() => sending.abort.abort()}>Cancel</Button>
      </div>
    )
  );
}
