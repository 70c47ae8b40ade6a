import { Ban, Download, Play, Upload, Workflow } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { path } from "../address";
import { apiUrl, get } from "../api/client";
import type { Failure, Run, Statement } from "../api/types";
import { type Execution, executions } from "../editor/runs";
import { type Tab, updateTab } from "../editor/tabs";
import { count, duration, MOD, oneLine, plural } from "../format";
import { links } from "../route";
import { Button } from "../ui/Button";
import { Alert, Empty } from "../ui/feedback";
import { Select } from "../ui/fields";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Menu } from "../ui/Menu";
import { Tabs } from "../ui/Tabs";
import { toastFailure } from "../ui/toasts";
import { ResultGrid } from "./ResultGrid";
import { outcome, RunLog } from "./RunLog";

const ChartPane = lazy(async () => (await import("../chart/ChartPane")).ChartPane);

const FORMATS = { csv: "CSV", json: "JSON", parquet: "Parquet", xlsx: "Excel (xlsx)" };

interface Props {
  tab: Tab;
  onShowError(failure: Failure): void;
}

export function ResultsPane({ tab, onShowError }: Props) {
  const execution = executions.value[tab.id];
  const { run, failure, script = "" } = execution?.answer ?? {};
  return (
    <section class={execution?.awaited ? "results fill awaited" : "results fill"} aria-label="Results">
      <p class="unseen" role="status">
        {execution && !execution.awaited && run && announcement(run)}
      </p>
      {!execution && <Welcome />}
      {failure && <Alert failure={failure} />}
      {execution && run?.state === "running" && <Progress execution={execution} run={run} script={script} />}
      {run && run.state !== "running" && (
        <Finished key={run.id} tab={tab} run={run} script={script} onShowError={onShowError} />
      )}
    </section>
  );
}

function announcement(run: Run) {
  const last = run.statements.at(-1);
  return run.state === "succeeded" && last ? `Done. ${outcome(last)}` : `The run's state: ${run.state}.`;
}

function Welcome() {
  return (
    <Empty icon={Play} title="Results appear here">
      <p>
        Write a query and press <kbd>{MOD} Enter</kbd>, or drop a file on this page to make a table of it.
      </p>
      <a class="button" href={links.import}>
        <Icon of={Upload} />
        Import a file
      </a>
    </Empty>
  );
}

function Progress({ execution, run, script }: { execution: Execution; run: Run; script: string }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <div class="bar">
        <progress class="grow" aria-label="Progress" {...(run.progress > 0 ? { value: run.progress } : {})} />
        <span class="muted figures">
          {Math.floor(run.progress * 100)}% · {duration(Math.max(0, now - execution.started))}
        </span>
      </div>
      <RunLog run={run} script={script} />
    </>
  );
}

function Finished({ tab, run, script, onShowError }: Props & { run: Run; script: string }) {
  const withResults = [...run.statements.keys()].filter((index) => run.statements[index]?.result);
  const [chosen, setChosen] = useState(withResults.at(-1) ?? run.statements.length - 1);
  const statement = run.statements[chosen];
  const result = statement?.result;
  const [showLog, setShowLog] = useState(false);
  const view = showLog || !result ? "log" : tab.view;
  const error = run.statements.find(({ state }) => state === "failed")?.error;
  const messages = run.statements.flatMap((each) => each.messages).length;
  const resultPath = path`/runs/${run.id}/results/${chosen}`;

  if (!statement) return <Empty icon={Ban} title="There is no statement to run" />;

  async function save(format: string) {
    const query = { format, name: tab.name };
    await get(`${resultPath}/download`, { ...query, check: true });
    download(apiUrl(`${resultPath}/download`, query));
  }

  return (
    <>
      {error && (
        <Alert failure={error}>
          {error.from != null && <Button onClick={() => onShowError(error)}>Show me</Button>}
        </Alert>
      )}
      {result && (
        <div class="bar">
          <Tabs
            label="Views of the result"
            tabs={[
              { id: "rows", title: "Rows" },
              { id: "chart", title: "Chart" },
              { id: "log", title: <>Log{messages > 0 && <span class="badge warning">{messages}</span>}</> },
            ]}
            current={view}
            onSelect={(id) => {
              setShowLog(id === "log");
              if (id !== "log") updateTab(tab.id, { view: id });
            }}
          />
          {withResults.length > 1 && (
            <Select
              bare
              label="Statement"
              value={String(chosen)}
              options={withResults.map((index) => [String(index), titleOf(run, index, script)] as const)}
              onChange={(index) => setChosen(Number(index))}
            />
          )}
          <span class="grow" />
          <span class="summary muted figures">
            {plural(result.total, "row")} · {duration(statement.millis ?? 0)}
          </span>
          {statement.id && (
            <a class="button quiet" href={links.job(statement.id)}>
              <Icon of={Workflow} />
              <span class="wide-only">Plan</span>
            </a>
          )}
          <Menu
            title="Download"
            icon={Download}
            items={Object.entries(FORMATS).map(([format, title]) => ({
              title,
              run: () => save(format).catch(toastFailure),
            }))}
          />
        </div>
      )}
      {result?.truncated && (
        <p class="notice">
          These are the first {count(result.total)} rows, and only they are sorted. A download has all of them.
        </p>
      )}
      {view === "log" && <RunLog run={run} script={script} />}
      {view === "rows" && result && <ResultGrid key={resultPath} path={resultPath} result={result} />}
      {view === "chart" && result && <ChartPane key={resultPath} tab={tab} path={resultPath} result={result} />}
    </>
  );
}

function titleOf(run: Run, index: number, script: string) {
  const { from, to } = run.statements[index] as Statement;
  return `${index + 1}. ${oneLine(script.slice(from, to)).slice(0, 40)}`;
}
