import { path } from "../address";
import { post } from "../api/client";
import type { Job } from "../api/types";
import { oneLine } from "../format";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";

/** It asks first, because the list moves under the pointer as statements start and end. */
export function KillButton({ job, onKilled }: { job: Job; onKilled(): void }) {
  const ask = () =>
    openDialog(
      <FormDialog
        title={`Kill this statement of ${job.user}?`}
        action="Kill"
        danger
        onSubmit={() => post(path`/jobs/${job.id}/kill`).then(onKilled)}
      >
        <code class="break">{oneLine(job.sql)}</code>
      </FormDialog>,
    );
  return job.state === "running" ? <Button onClick={ask}>Kill</Button> : null;
}
