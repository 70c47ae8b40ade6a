import type { ImportOptions } from "../api/types";
import { Checkbox, CommittedInput, Select } from "../ui/fields";

const FORMATS = [
  ["csv", "CSV"],
  ["json", "JSON"],
  ["orc", "ORC"],
  ["parquet", "Parquet"],
] as const;

const SEPARATORS = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Space"],
  ["\u0001", "Ctrl-A"],
] as const;

const ENCODINGS = ["UTF-8", "windows-1252", "windows-1250", "windows-1251", "UTF-16", "Shift_JIS", "GB18030"];

interface Props {
  options: ImportOptions;
  /** `keepColumns` is false for a change after which the file may have other columns. */
  onChange(options: ImportOptions, keepColumns: boolean): void;
}

export function ReadingOptions({ options, onChange }: Props) {
  const change = (part: Partial<ImportOptions>) => onChange({ ...options, ...part }, "nullTexts" in part);
  return (
    <details>
      <summary>How the file is read</summary>
      <div class="fields">
        <Select label="Format" value={options.format} options={FORMATS} onChange={(format) => change({ format })} />
        {options.format === "csv" && (
          <>
            <Select
              label="Separator"
              value={options.separator}
              options={SEPARATORS}
              onChange={(separator) => change({ separator })}
            />
            <Select label="Quote" value={options.quote} options={['"', "'"]} onChange={(quote) => change({ quote })} />
            <Select
              label="Encoding"
              value={options.encoding}
              options={ENCODINGS}
              onChange={(encoding) => change({ encoding })}
            />
            <div class="field">
              <label for="skip-lines">Lines to skip</label>
              <CommittedInput
                id="skip-lines"
                type="number"
                min={0}
                text={String(options.skipLines)}
                onCommit={(text) => change({ skipLines: Number(text) })}
              />
            </div>
            <div class="field">
              <label for="null-texts">Texts that mean NULL</label>
              <CommittedInput
                id="null-texts"
                placeholder="n/a, -"
                text={options.nullTexts.filter(Boolean).join(", ")}
                onCommit={(text) =>
                  change({
                    nullTexts: [...options.nullTexts.filter((each) => !each), ...text.split(/\s*,\s*/).filter(Boolean)],
                  })
                }
              />
            </div>
            <Checkbox checked={options.header} onChange={() => change({ header: !options.header })}>
              The first row has the names
            </Checkbox>
            <Checkbox checked={options.decimalComma} onChange={() => change({ decimalComma: !options.decimalComma })}>
              Decimal comma
            </Checkbox>
          </>
        )}
      </div>
    </details>
  );
}
