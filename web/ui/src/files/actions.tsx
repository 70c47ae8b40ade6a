import { signal } from "@preact/signals";
import { withQuery } from "../address";
import { apiUrl, post, remove } from "../api/client";
import type { Entry } from "../api/types";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import { download } from "../ui/files";
import { toast } from "../ui/toasts";
import { childOf, parentOf } from "./paths";

/** Goes up when this page has changed files. */
export const filesVersion = signal(0);

async function changeFiles(change: Promise<unknown>, notice: string) {
  await change;
  filesVersion.value++;
  toast(notice);
}

export function downloadFile(path: string) {
  download(apiUrl("/files/content", { path }));
}

export function askNewFolder(parent: string) {
  const make = (name: string) =>
    changeFiles(post(withQuery("/files/folder", { path: childOf(parent, name) })), `Made ${name}.`);
  openDialog(
    <FormDialog title="New folder" action="Create" onSubmit={(fields) => make(fields.text("name"))}>
      <Field label="Name" name="name" required />
    </FormDialog>,
  );
}

export function askRename({ name, path }: Entry) {
  function rename(next: string) {
    const to = next.startsWith("/") ? next : childOf(parentOf(path), next);
    return to === path || changeFiles(post(withQuery("/files/rename", { path, to })), `${name} is now ${next}.`);
  }
  openDialog(
    <FormDialog title={`Rename ${name}`} action="Rename" onSubmit={(fields) => rename(fields.text("name"))}>
      <Field label="New name" name="name" required defaultValue={name} help="A path that starts with / moves it." />
    </FormDialog>,
  );
}

export function askDelete({ name, path, folder }: Entry) {
  const trash = () => changeFiles(remove(withQuery("/files", { path })), `${name} is in the trash.`);
  openDialog(
    <FormDialog title={`Delete ${name}?`} action="Move to the trash" danger onSubmit={trash}>
      <p>
        {folder ? "The folder and all that it holds go" : "The file goes"} to the trash. <code>SHOW TRASH</code> says
        where it is kept.
      </p>
    </FormDialog>,
  );
}
