import { Download } from "lucide";
import { withQuery } from "../address";
import { useGet } from "../api/hooks";
import type { Rows } from "../api/types";
import { plural } from "../format";
import { Grid } from "../grid/Grid";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/feedback";
import { downloadFile } from "./actions";

const LIMIT = 200;

export function FilePreview({ path }: { path: string }) {
  const preview = useGet<Rows & { format: string }>(withQuery("/files/preview", { path, limit: LIMIT }));
  const { value } = preview;
  return (
    <>
      <div class="row">
        {value && <span class="badge">{value.format}</span>}
        <span class="grow muted">
          {value && (value.rows.length < LIMIT ? plural(value.rows.length, "row") : `The first ${LIMIT} rows`)}
        </span>
        <Button icon={Download} onClick={() => downloadFile(path)}>
          Download
        </Button>
      </div>
      <Loaded from={preview}>
        {({ columns, rows }) => (
          <div class="framed">
            <Grid label="The file's rows" columns={columns} rows={rows} />
          </div>
        )}
      </Loaded>
    </>
  );
}
