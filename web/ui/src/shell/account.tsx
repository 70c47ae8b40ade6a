import { post } from "../api/client";
import { login, refreshLogin, signOut } from "../api/login";
import { saveTabs } from "../editor/tabs";
import { MOD } from "../format";
import { Dialog, type Fields, FormDialog, openDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import type { MenuItem } from "../ui/Menu";
import { toast, toastFailure } from "../ui/toasts";

export function accountActions(): MenuItem[] {
  return [
    ...(login.value?.auth === "password" ? [{ title: "Change password", run: changePassword }] : []),
    { title: "Keyboard shortcuts", run: () => openDialog(<Shortcuts />) },
    ...(login.value?.auth === "none"
      ? []
      : [{ title: "Sign out", run: () => saveTabs().then(signOut).catch(toastFailure) }]),
  ];
}

export function changePassword() {
  async function submit(fields: Fields) {
    if (fields.text("password") !== fields.text("again")) throw new Error("The two new passwords differ.");
    await post("/password", { current: fields.text("current"), password: fields.text("password") });
    await refreshLogin();
    toast("Your password is changed.");
  }
  openDialog(
    <FormDialog title="Change password" action="Change password" onSubmit={submit}>
      <Field label="Current password" name="current" type="password" autocomplete="current-password" required />
      <NewPassword label="New password" />
      <Field label="New password again" name="again" type="password" autocomplete="new-password" required />
    </FormDialog>,
  );
}

export function NewPassword({ label, optional }: { label: string; optional?: boolean }) {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      autocomplete="new-password"
      required={!optional}
      help={optional ? "Leave it empty to keep the password." : "At least 8 characters."}
    />
  );
}

const SHORTCUTS = [
  [`${MOD} K`, "Go to a view or a table"],
  [`${MOD} Enter`, "Run the selection, or the statement at the cursor"],
  [`${MOD} Shift Enter`, "Run all statements"],
  [`${MOD} .`, "Cancel the run"],
  [`${MOD} S`, "Save the query"],
  ["Ctrl Space", "Complete a name"],
  [`${MOD} /`, "Comment the line out, or in again"],
  [`${MOD} F`, "Find and replace"],
  ["Arrows", "Move among tabs, tables and cells"],
  ["Enter", "Sort by a heading, or open a cell"],
  [`${MOD} C`, "Copy a cell"],
  ["Delete", "Close the tab that has the focus"],
];

function Shortcuts() {
  return (
    <Dialog title="Keyboard shortcuts">
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>{effect}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
