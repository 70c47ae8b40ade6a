import { Activity } from "lucide";
import { useState } from "preact/hooks";
import { withQuery } from "../address";
import { useGet, useSettled } from "../api/hooks";
import { login } from "../api/login";
import type { Job } from "../api/types";
import { capitalized, count, duration, moment, oneLine } from "../format";
import { links } from "../route";
import { Button } from "../ui/Button";
import { DataTable } from "../ui/DataTable";
import { Empty, Loaded, StateMark } from "../ui/feedback";
import { SearchBox, Select } from "../ui/fields";
import { KillButton } from "./KillButton";

const PAGE = 100;
const STATES = ["running", "succeeded", "failed", "cancelled", "lost"].map(
  (state) => [state, capitalized(state)] as const,
);

export function JobList() {
  const [filter, setFilter] = useState({ search: "", user: "", state: "", limit: PAGE });
  const settled = useSettled(filter);
  const jobs = useGet<{ running: Job[]; past: Job[] }>(withQuery("/jobs", settled), { every: 1500 });
  const isFiltered = settled.search || settled.user || settled.state;
  return (
    <>
      <div class="row wrap">
        <SearchBox
          label="Search statements"
          value={filter.search}
          onChange={(search) => setFilter({ ...filter, search })}
        />
        {login.value?.admin && (
          <SearchBox label="User" value={filter.user} onChange={(user) => setFilter({ ...filter, user })} />
        )}
        <Select
          bare
          label="State"
          value={filter.state}
          options={[["", "Any state"], ...STATES]}
          onChange={(state) => setFilter({ ...filter, state })}
        />
      </div>
      <Loaded from={jobs}>
        {({ running, past }) =>
          running.length + past.length === 0 ? (
            <Empty icon={Activity} title={isFiltered ? "No statement matches" : "Nothing has run yet"}>
              <p>Statements from this page, the shell and every other client appear here.</p>
            </Empty>
          ) : (
            <>
              <Jobs
                jobs={[...running.filter(({ id }) => !past.some((job) => job.id === id)), ...past]}
                onKilled={jobs.reload}
              />
              {past.length >= filter.limit && (
                <div class="row">
                  <Button onClick={() => setFilter({ ...filter, limit: filter.limit + PAGE })}>Show older</Button>
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Jobs({ jobs, onKilled }: { jobs: Job[]; onKilled(): void }) {
  return (
    <DataTable
      label="Statements"
      items={jobs}
      keyOf={({ id }) => id}
      columns={[
        { title: "State", cell: ({ state }) => <StateMark state={state} /> },
        {
          title: "Statement",
          look: "main",
          cell: ({ id, sql }) => (
            <a class="plain" href={links.job(id)}>
              <code>{oneLine(sql)}</code>
            </a>
          ),
        },
        { title: "User", look: "minor", cell: ({ user }) => user },
        { title: "Started", look: "minor", cell: ({ started }) => moment(started) },
        { title: "Time", look: "number", cell: ({ millis }) => millis !== null && duration(millis) },
        {
          title: "Rows",
          look: "number minor",
          cell: ({ rows, progress, state }) =>
            state === "running" && progress ? (
              <progress aria-label="Progress" value={progress} />
            ) : (
              rows !== null && count(rows)
            ),
        },
        { title: "Actions", look: "actions", cell: (job) => <KillButton job={job} onKilled={onKilled} /> },
      ]}
    />
  );
}
