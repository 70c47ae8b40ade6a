import { KeyRound } from "lucide";
import { useState } from "preact/hooks";
import { useGet } from "../api/hooks";
import { login } from "../api/login";
import type { User } from "../api/types";
import { changePassword } from "../shell/account";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/feedback";
import { Tabs } from "../ui/Tabs";
import { Grants } from "./Grants";
import { Roles } from "./Roles";
import { UserList } from "./UserList";

const PANELS = [
  { id: "users", title: "Users" },
  { id: "roles", title: "Roles" },
  { id: "grants", title: "Grants" },
];

export function UsersView() {
  const { user, admin, auth, firstPassword } = login.value ?? {};
  return (
    <div class="page">
      <div class="row wrap">
        <h1 class="grow break">{admin ? "Users" : user}</h1>
        {auth === "password" && (
          <Button icon={KeyRound} onClick={changePassword}>
            Change my password
          </Button>
        )}
      </div>
      {auth === "none" && <p class="notice">This server asks for no passwords and checks no grants.</p>}
      {auth === "ldap" && <p class="notice">Users and their passwords are kept in the LDAP directory.</p>}
      {admin && firstPassword && (
        <p class="notice">admin still has its first password, which lies in a file on the server.</p>
      )}
      {admin ? (
        <Administration />
      ) : (
        <>
          <p class="muted">
            You may use the tables that you own, and what is granted here. An admin manages users and roles.
          </p>
          <Grants users={[]} roles={[]} />
        </>
      )}
    </div>
  );
}

function Administration() {
  const [panel, setPanel] = useState("users");
  const [version, setVersion] = useState(0);
  const users = useGet<{ users: User[] }>("/users", { version });
  const roles = useGet<{ roles: string[] }>("/roles", { version }).value?.roles ?? [];
  const changed = () => setVersion((before) => before + 1);
  return (
    <>
      <Tabs label="Access" tabs={PANELS} current={panel} onSelect={setPanel} />
      <Loaded from={users}>
        {({ users: all }) => (
          <>
            {panel === "users" && <UserList users={all} roles={roles} onChanged={changed} />}
            {panel === "roles" && <Roles users={all} roles={roles} onChanged={changed} />}
            {panel === "grants" && <Grants users={all.map(({ name }) => name)} roles={roles} />}
          </>
        )}
      </Loaded>
    </>
  );
}
