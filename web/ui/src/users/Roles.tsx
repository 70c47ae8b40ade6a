import { Plus, Trash2 } from "lucide";
import { path } from "../address";
import { post, remove } from "../api/client";
import { Button, IconButton } from "../ui/Button";
import { DataTable } from "../ui/DataTable";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import type { AccessProps } from "./UserList";

const BUILT_IN = ["admin", "public"];

export function Roles({ users, roles, onChanged }: AccessProps) {
  function add() {
    openDialog(
      <FormDialog
        title="Add a role"
        action="Add"
        onSubmit={(fields) => post("/roles", { name: fields.text("name").trim() }).then(onChanged)}
      >
        <Field label="Name" name="name" required />
      </FormDialog>,
    );
  }

  function askDrop(role: string) {
    openDialog(
      <FormDialog
        title={`Drop the role ${role}?`}
        action="Drop"
        danger
        onSubmit={() => remove(path`/roles/${role}`).then(onChanged)}
      >
        <p>Its members lose what was granted to it.</p>
      </FormDialog>,
    );
  }

  const members = (role: string) => users.filter((user) => user.roles.includes(role)).map(({ name }) => name);
  return (
    <>
      <div class="row">
        <Button look="primary" icon={Plus} onClick={add}>
          Add a role
        </Button>
      </div>
      <DataTable
        label="Roles"
        items={roles}
        keyOf={(role) => role}
        columns={[
          { title: "Name", look: "wraps", cell: (role) => role },
          {
            title: "Members",
            look: "wraps",
            cell: (role) => (role === "public" ? "Everyone" : members(role).join(", ")),
          },
          {
            title: "Actions",
            look: "actions",
            cell: (role) =>
              !BUILT_IN.includes(role) && (
                <IconButton icon={Trash2} label={`Drop ${role}`} onClick={() => askDrop(role)} />
              ),
          },
        ]}
      />
    </>
  );
}
