import { History } from "lucide";
import { useState } from "preact/hooks";
import { withQuery } from "../address";
import { useGet, useSettled } from "../api/hooks";
import type { PastRun } from "../api/types";
import { duration, moment, oneLine, plural } from "../format";
import { Empty, Loaded, StateMark } from "../ui/feedback";
import { SearchBox } from "../ui/fields";
import { finishedRuns, openInEditor } from "./runs";

export function HistoryList({ onOpened }: { onOpened(): void }) {
  const [search, setSearch] = useState("");
  const history = useGet<{ runs: PastRun[] }>(withQuery("/history", { search: useSettled(search), limit: 100 }), {
    version: finishedRuns.value,
  });
  return (
    <>
      <SearchBox label="Search the history" value={search} onChange={setSearch} />
      <Loaded from={history}>
        {({ runs }) =>
          runs.length === 0 ? (
            <Empty icon={History} title={search ? "No run has that text" : "Nothing has run yet"} />
          ) : (
            <ul class="queries" aria-label="History">
              {runs.map(({ sql, database, started, state, millis, rows }) => (
                <li key={started + sql}>
                  <button type="button" onClick={() => openInEditor({ sql, database }).then(onOpened)}>
                    <code class="clip">{oneLine(sql)}</code>
                    <small class="row">
                      <StateMark state={state} bare />
                      {[moment(started), rows !== null && plural(rows, "row"), duration(millis)]
                        .filter(Boolean)
                        .join(" · ")}
                    </small>
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
