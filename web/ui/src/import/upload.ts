import { signal } from "@preact/signals";
import { path, withQuery } from "../address";
import { asFailure, remove, upload } from "../api/client";
import { checkUploadSize } from "../api/login";
import type { Failure, Import } from "../api/types";
import { go, links } from "../route";
import { toast } from "../ui/toasts";

type Step =
  | { step: "choosing"; failure?: Failure }
  | { step: "sending"; file: File; share: number; abort: AbortController }
  | { step: "adjusting"; file: File; found: Import };

/** How far the import has come. It outlasts a visit to another view. */
export const importing = signal<Step>({ step: "choosing" });

export async function importFiles([file, ...others]: File[]) {
  if (!file) return;
  if (others.length > 0) toast(`A table is made of one file, so this takes ${file.name}.`);
  discardImport();
  go(links.import);
  const abort = new AbortController();
  const progress = (share: number) => {
    if (!abort.signal.aborted) importing.value = { step: "sending", file, share, abort };
  };
  try {
    checkUploadSize(file);
    progress(0);
    const found = await upload<Import>(
      "POST",
      withQuery("/imports", { name: file.name }),
      file,
      progress,
      abort.signal,
    );
    importing.value = { step: "adjusting", file, found };
  } catch (error) {
    if (!abort.signal.aborted) importing.value = { step: "choosing", failure: asFailure(error) };
  }
}

export function discardImport() {
  const current = importing.value;
  if (current.step === "sending") current.abort.abort();
  // The server also discards uploads that are left lying.
  if (current.step === "adjusting") remove(path`/imports/${current.found.id}`).catch(() => {});
  importing.value = { step: "choosing" };
}
