import { useGet } from "../api/hooks";
import type { Rows, Session, Status } from "../api/types";
import { bytes, duration, moment } from "../format";
import { Grid } from "../grid/Grid";
import { links } from "../route";
import { DataTable } from "../ui/DataTable";
import { Loaded } from "../ui/feedback";

export function ServerStatus() {
  return (
    <Loaded from={useGet<Status>("/status", { every: 2000 })}>
      {({ started, memory, spool, sessions, compactions }) => (
        <>
          <div class="gauges">
            <Gauge title="Memory of statements" used={memory.operators} limit={memory.limit} />
            <Gauge title="Column cache" used={memory.cache} limit={memory.limit} />
            <Gauge title="Unread results" used={spool.used} limit={spool.limit} />
            <div class="card">
              <small>Java heap in use</small>
              <strong>{bytes(memory.heap)}</strong>
              <small>Started {moment(started)}</small>
            </div>
          </div>
          <h2>Sessions</h2>
          <Sessions sessions={sessions} />
          <h2>Compactions</h2>
          <Compactions compactions={compactions} />
        </>
      )}
    </Loaded>
  );
}

function Gauge({ title, used, limit }: { title: string; used: number; limit: number }) {
  return (
    <div class="card">
      <small>{title}</small>
      <span>
        <strong>{bytes(used)}</strong> <small>{limit > 0 ? `of ${bytes(limit)}` : "with no limit"}</small>
      </span>
      {limit > 0 && <progress aria-label={title} value={used} max={limit} />}
    </div>
  );
}

function Sessions({ sessions }: { sessions: Session[] }) {
  if (sessions.length === 0) return <p class="muted">No session is open.</p>;
  return (
    <DataTable
      label="Sessions"
      items={sessions}
      keyOf={({ id }) => id}
      columns={[
        { title: "User", cell: ({ user }) => user },
        { title: "Client", look: "wraps", cell: ({ client }) => client },
        { title: "Address", look: "minor", cell: ({ address }) => address },
        { title: "Database", look: "minor", cell: ({ database }) => database },
        { title: "Opened", look: "minor", cell: ({ opened }) => moment(opened) },
        {
          title: "Activity",
          cell: ({ statements: [id], idleMillis }) =>
            id ? <a href={links.job(id)}>At work</a> : `Idle for ${duration(idleMillis)}`,
        },
      ]}
    />
  );
}

function Compactions({ compactions }: { compactions: Rows }) {
  if (compactions.rows.length === 0) return <p class="muted">No transactional table has been compacted lately.</p>;
  return (
    <div class="framed">
      <Grid label="Compactions" {...compactions} />
    </div>
  );
}
