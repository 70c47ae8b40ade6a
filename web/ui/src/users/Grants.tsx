import { Plus, ShieldCheck } from "lucide";
import { useState } from "preact/hooks";
import { withQuery } from "../address";
import { useCatalog } from "../api/catalog";
import { post } from "../api/client";
import { useGet, useSettled } from "../api/hooks";
import type { Grant, TableList } from "../api/types";
import { Button } from "../ui/Button";
import { DataTable } from "../ui/DataTable";
import { type Fields, FormDialog, openDialog } from "../ui/dialogs";
import { Empty, Loaded } from "../ui/feedback";
import { Checkbox, Field, SearchBox, Select, Suggestions } from "../ui/fields";
import { Pager } from "../ui/Pager";
import { toast, toastFailure } from "../ui/toasts";

const PAGE = 100;

const holderOf = ({ user, role }: Grant) => user ?? `role ${role}`;
const objectOf = ({ database, table, path }: Grant) => path ?? `${database}.${table}`;
const textOf = (grant: Grant) => `${grant.privilege} on ${objectOf(grant)} from ${holderOf(grant)}`;

interface Props {
  /** Names to suggest. */
  users: string[];
  roles: string[];
}

export function Grants(props: Props) {
  const [{ search, offset }, setFilter] = useState({ search: "", offset: 0 });
  const loading = useGet<{ grants: Grant[] }>("/grants");
  const matches = (grant: Grant) => `${holderOf(grant)} ${objectOf(grant)}`.includes(search.toLowerCase());

  async function revoke(grant: Grant) {
    await post("/grants/revoke", { ...grant, grantable: undefined });
    loading.reload();
    toast(`Revoked ${textOf(grant)}.`, {
      title: "Undo",
      run: () => post("/grants", grant).then(loading.reload, toastFailure),
    });
  }

  return (
    <>
      <div class="row">
        <Button
          look="primary"
          icon={Plus}
          onClick={() => openDialog(<GrantDialog {...props} onGranted={loading.reload} />)}
        >
          Grant
        </Button>
        <SearchBox label="Search grants" value={search} onChange={(text) => setFilter({ search: text, offset: 0 })} />
      </div>
      <Loaded from={loading}>
        {({ grants }) =>
          grants.some(matches) ? (
            <>
              <DataTable
                label="Grants"
                items={grants.filter(matches).slice(offset, offset + PAGE)}
                keyOf={textOf}
                columns={[
                  { title: "To", look: "wraps", cell: holderOf },
                  { title: "Privilege", cell: ({ privilege }) => privilege },
                  { title: "On", look: "wraps", cell: objectOf },
                  { title: "May pass it on", look: "minor", cell: ({ grantable }) => (grantable ? "Yes" : "No") },
                  {
                    title: "Actions",
                    look: "actions",
                    cell: (grant) => (
                      <Button
                        look="quiet"
                        aria-label={`Revoke ${textOf(grant)}`}
                        onClick={() => revoke(grant).catch(toastFailure)}
                      >
                        Revoke
                      </Button>
                    ),
                  },
                ]}
              />
              <Pager
                offset={offset}
                size={PAGE}
                total={grants.filter(matches).length}
                onChange={(next) => setFilter({ search, offset: next })}
              />
            </>
          ) : (
            <Empty icon={ShieldCheck} title={search ? "No grant matches" : "Nothing is granted yet"} />
          )
        }
      </Loaded>
    </>
  );
}

function GrantDialog({ users, roles, onGranted }: Props & { onGranted(): void }) {
  const [kind, setKind] = useState("user");
  const [privilege, setPrivilege] = useState("SELECT");
  const [object, setObject] = useState("");
  const search = useSettled(object.slice(object.indexOf(".") + 1));
  const tables = useCatalog<TableList>(withQuery("/tables", { search, limit: 20 })).value?.tables ?? [];

  function submit(fields: Fields) {
    const [, database = "default", table] = /^(?:([^.]*)\.)?(.*)$/.exec(object.trim()) ?? [];
    const on = object.includes("/") ? { path: object.trim() } : { database, table };
    const grant = { [kind]: fields.text("name").trim(), ...on, privilege, grantable: fields.text("grantable") !== "" };
    return post("/grants", grant).then(onGranted);
  }

  return (
    <FormDialog title="Grant a privilege" action="Grant" onSubmit={submit}>
      <Select
        label="Privilege"
        value={privilege}
        options={["SELECT", "INSERT", "UPDATE", "DELETE", "ALL"]}
        onChange={setPrivilege}
      />
      <Field
        label="On"
        required
        list="objects"
        help="A table, such as sales.orders, or a path, such as /data/in."
        onInput={(event) => setObject(event.currentTarget.value)}
      />
      <Select
        label="To"
        value={kind}
        options={[
          ["user", "A user"],
          ["role", "A role"],
        ]}
        onChange={setKind}
      />
      <Field label="Name" name="name" required list="holders" />
      <Checkbox name="grantable">They may pass it on</Checkbox>
      <Suggestions id="objects" values={tables.map(({ database, name }) => `${database}.${name}`)} />
      <Suggestions id="holders" values={kind === "user" ? users : roles} />
    </FormDialog>
  );
}
