import type { Choice } from "../api/types";
import { isTemporal } from "../sql";
import { CommittedInput, Suggestions } from "../ui/fields";

const TYPES = ["string", "int", "bigint", "double", "decimal(18,2)", "boolean", "date", "timestamp"];

export function ColumnChoices({ columns, onChange }: { columns: Choice[]; onChange(columns: Choice[]): void }) {
  const change = (index: number, part: Partial<Choice>) =>
    onChange(columns.map((choice, at) => (at === index ? { ...choice, ...part } : choice)));
  return (
    <div class="choices" role="group" aria-label="Columns">
      <span />
      <small>Column</small>
      <small>Type</small>
      {columns.map(({ source, name, type, pattern, skip }, index) => (
        <div key={index}>
          <input
            type="checkbox"
            aria-label={`Import ${source}`}
            title="Import this column"
            checked={!skip}
            onChange={() => change(index, { skip: !skip })}
          />
          <CommittedInput
            aria-label={`Name of ${source}`}
            title={`In the file: ${source}`}
            disabled={skip}
            text={name}
            onCommit={(text) => change(index, { name: text })}
          />
          <CommittedInput
            aria-label={`Type of ${source}`}
            list="types"
            disabled={skip}
            text={type}
            onCommit={(text) => change(index, { type: text, pattern: null })}
          />
          {isTemporal(type) && !skip && (
            <CommittedInput
              class="pattern"
              aria-label={`Date pattern of ${source}`}
              title="How the file spells it, such as d/M/yyyy"
              placeholder="yyyy-MM-dd"
              text={pattern ?? ""}
              onCommit={(text) => change(index, { pattern: text || null })}
            />
          )}
        </div>
      ))}
      <Suggestions id="types" values={TYPES} />
    </div>
  );
}
