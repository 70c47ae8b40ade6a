import { ArrowLeft, SquareTerminal } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { path } from "../address";
import { useGet } from "../api/hooks";
import type { Job } from "../api/types";
import { openInEditor } from "../editor/runs";
import { count, duration, moment } from "../format";
import { links } from "../route";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Alert, Facts, Loaded, StateMark } from "../ui/feedback";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { KillButton } from "./KillButton";

const PlanGraph = lazy(async () => (await import("./PlanGraph")).PlanGraph);

export function JobDetails({ id }: { id: string }) {
  const [isRunning, setRunning] = useState(false);
  const loading = useGet<Job>(path`/jobs/${id}`, { every: isRunning ? 700 : undefined });
  const state = loading.value?.state;
  useEffect(() => setRunning(state === "running"), [state]);
  return (
    <div class="page">
      <a class="back" href={links.jobs}>
        <Icon of={ArrowLeft} />
        All jobs
      </a>
      <Loaded from={loading}>
        {(job) => (
          <>
            <div class="row wrap">
              <h1 class="break">{job.id}</h1>
              <StateMark state={job.state} />
              <div class="row end grow">
                <KillButton job={job} onKilled={loading.reload} />
                <Button icon={SquareTerminal} onClick={() => openInEditor({ sql: job.sql, database: job.database })}>
                  Open in the editor
                </Button>
              </div>
            </div>
            <Facts
              facts={{
                User: job.user,
                Database: job.database,
                Started: moment(job.started),
                Time: job.millis !== null && duration(job.millis),
                Rows: job.rows !== null && count(job.rows),
                Done: job.state === "running" && `${Math.floor((job.progress ?? 0) * 100)}%`,
              }}
            />
            {job.error && <Alert failure={{ message: job.error }} />}
            <Code label="Statement">{job.sql}</Code>
            {job.plan.length > 0 ? (
              <PlanGraph steps={job.plan} />
            ) : (
              <p class="muted">This statement has no plan to show.</p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
