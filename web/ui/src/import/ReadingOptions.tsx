import type { ImportOptions } from "../api/types";
import { Checkbox, CommittedField, Select } from "../ui/fields";

const FORMATS = [
  ["csv", "CSV"],
  ["json", "JSON"],
  ["orc", "ORC"],
  ["parquet", "Parquet"],
  ["avro", "Avro"],
] as const;

const SEPARATORS = [
  ["", "Find out"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Space"],
  ["\u0001", "Ctrl-A"],
] as const;

const DECIMAL_MARKS = [
  ["null", "Find out"],
  ["false", "Point: 1.5"],
  ["true", "Comma: 1,5"],
] as const;

const ENCODINGS = ["UTF-8", "windows-1252", "windows-1250", "windows-1251", "UTF-16", "Shift_JIS", "GB18030"];

/** What is inferred again once the file is cut into fields in another way. */
const UNKNOWN_ROWS = { header: null, skipLines: null };

interface Props {
  options: ImportOptions;
  open: boolean;
  /** `keepColumns` is false for a change after which the file may have other columns or types. */
  onChange(options: ImportOptions, keepColumns: boolean): void;
}

export function ReadingOptions({ options, open, onChange }: Props) {
  const change = (part: Partial<ImportOptions>) => onChange({ ...options, ...part }, false);
  const nullTexts = options.nullTexts ?? [];
  return (
    // Once it is open, only the user closes it.
    <details ref={(details) => void (open && details?.setAttribute("open", ""))}>
      <summary>How the file is read</summary>
      <div class="fields">
        <Select
          label="Format"
          value={options.format}
          options={FORMATS}
          onChange={(format) => onChange({ format }, false)}
        />
        {(options.format === "csv" || options.format === "json") && (
          <Select
            label="Encoding"
            value={options.encoding ?? "UTF-8"}
            options={ENCODINGS}
            onChange={(encoding) => onChange({ format: options.format, encoding }, false)}
          />
        )}
        {options.format === "csv" && (
          <>
            <Select
              label="Separator"
              value={options.separator ?? ""}
              options={SEPARATORS}
              onChange={(separator) => change({ separator: separator || null, ...UNKNOWN_ROWS })}
            />
            <Select
              label="Quote"
              value={options.quote ?? '"'}
              options={['"', "'"]}
              onChange={(quote) => change({ quote, ...UNKNOWN_ROWS })}
            />
            <Select
              label="Decimal mark"
              value={String(options.decimalComma ?? null)}
              options={DECIMAL_MARKS}
              onChange={(mark) => change({ decimalComma: JSON.parse(mark) })}
            />
            <CommittedField
              label="Skip first lines"
              type="number"
              min={0}
              text={String(options.skipLines ?? 0)}
              onCommit={(text) => change({ skipLines: Number(text), header: null })}
            />
            <CommittedField
              label="Skip last lines"
              type="number"
              min={0}
              text={String(options.skipLastLines ?? 0)}
              onCommit={(text) => change({ skipLastLines: Number(text) })}
            />
            <CommittedField
              label="Texts that mean NULL"
              placeholder="n/a, -"
              text={nullTexts.join(", ")}
              onCommit={(text) => onChange({ ...options, nullTexts: text.split(/\s*,\s*/).filter(Boolean) }, true)}
            />
            <Checkbox checked={options.header ?? false} onChange={() => change({ header: !options.header })}>
              The first row has the names
            </Checkbox>
          </>
        )}
      </div>
    </details>
  );
}
