import type { Run, Statement } from "../api/types";
import { capitalized, duration, oneLine, plural } from "../format";
import { links } from "../route";
import { StateMark } from "../ui/feedback";

export function outcome({ state, result, written, millis }: Statement): string {
  if (state !== "succeeded") return capitalized(state);
  const rows = result ? plural(result.total, "row") : written ? `${plural(written, "row")} written` : "Done";
  return `${rows} · ${duration(millis ?? 0)}`;
}

/** What became of each statement of a run. */
export function RunLog({ run, script }: { run: Run; script: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <ol class="run-log" aria-label="Statements" tabIndex={0}>
      {run.statements.map((statement) => (
        <li key={statement.from}>
          <div class="row">
            <StateMark state={statement.state} bare />
            <code class="grow clip">{oneLine(script.slice(statement.from, statement.to))}</code>
            <a class="muted figures" href={statement.id ? links.job(statement.id) : undefined}>
              {outcome(statement)}
            </a>
          </div>
          {statement.messages.length > 0 && <p class="notice">{statement.messages.join("\n")}</p>}
        </li>
      ))}
    </ol>
  );
}
