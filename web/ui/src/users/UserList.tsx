import { Pencil, Trash2, UserPlus } from "lucide";
import { path } from "../address";
import { post, put, remove } from "../api/client";
import { login } from "../api/login";
import type { User } from "../api/types";
import { NewPassword } from "../shell/account";
import { Button, IconButton } from "../ui/Button";
import { DataTable } from "../ui/DataTable";
import { type Fields, FormDialog, openDialog } from "../ui/dialogs";
import { Checkbox, Field } from "../ui/fields";

export interface AccessProps {
  users: User[];
  roles: string[];
  onChanged(): void;
}

export function UserList({ users, roles, onChanged }: AccessProps) {
  function add() {
    const submit = (fields: Fields) =>
      post("/users", {
        name: fields.text("name").trim(),
        password: fields.text("password"),
        roles: fields.all("roles"),
      }).then(onChanged);
    openDialog(
      <FormDialog title="Add a user" action="Add" onSubmit={submit}>
        <Field label="Name" name="name" required />
        <NewPassword label="Password" />
        <RoleChoices roles={roles} held={[]} />
      </FormDialog>,
    );
  }

  function edit({ name, roles: held }: User) {
    const submit = (fields: Fields) =>
      put(path`/users/${name}`, { password: fields.text("password") || undefined, roles: fields.all("roles") }).then(
        onChanged,
      );
    openDialog(
      <FormDialog title={`Change ${name}`} action="Save" onSubmit={submit}>
        <RoleChoices roles={roles} held={held} />
        <NewPassword label="New password" optional />
      </FormDialog>,
    );
  }

  function askRemove({ name }: User) {
    openDialog(
      <FormDialog
        title={`Remove ${name}?`}
        action="Remove"
        danger
        onSubmit={() => remove(path`/users/${name}`).then(onChanged)}
      >
        <p>Their roles and grants end. Their tables stay, and would belong to a later user of that name.</p>
      </FormDialog>,
    );
  }

  return (
    <>
      <div class="row">
        <Button look="primary" icon={UserPlus} onClick={add}>
          Add a user
        </Button>
      </div>
      <DataTable
        label="Users"
        items={users}
        keyOf={({ name }) => name}
        columns={[
          { title: "Name", look: "wraps", cell: ({ name }) => name },
          { title: "Roles", look: "wraps", cell: (user) => user.roles.join(", ") },
          {
            title: "Actions",
            look: "actions",
            cell: (user) => (
              <>
                <IconButton icon={Pencil} label={`Change ${user.name}`} onClick={() => edit(user)} />
                <IconButton
                  icon={Trash2}
                  label={`Remove ${user.name}`}
                  disabled={user.name === login.value?.user}
                  onClick={() => askRemove(user)}
                />
              </>
            ),
          },
        ]}
      />
    </>
  );
}

function RoleChoices({ roles, held }: { roles: string[]; held: string[] }) {
  return (
    <fieldset>
      <legend>Roles</legend>
      {roles
        .filter((role) => role !== "public")
        .map((role) => (
          <Checkbox key={role} name="roles" value={role} defaultChecked={held.includes(role)}>
            {role}
          </Checkbox>
        ))}
    </fieldset>
  );
}
