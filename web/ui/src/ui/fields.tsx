import { Search } from "lucide";
import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon } from "./Icon";

type InputProps = ComponentProps<"input">;

export function Input(props: InputProps) {
  return <input autocomplete="off" autocapitalize="off" spellcheck={false} {...props} />;
}

export function Field({ label, help, ...rest }: InputProps & { label: string; help?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Input id={id} aria-describedby={help && `${id}-help`} {...rest} />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

interface SelectProps<T extends string> {
  label: string;
  /** Leaves the label to screen readers. */
  bare?: boolean;
  value: T;
  /** Values, or pairs of a value and its title. The current value is added if it is missing. */
  options: readonly (T | readonly [T, string])[];
  onChange(value: T): void;
}

export function Select<T extends string>({ label, bare, value, options, onChange }: SelectProps<T>) {
  const id = useId();
  const pairs = options.map((option) => (typeof option === "string" ? ([option, option] as const) : option));
  if (!pairs.some(([option]) => option === value)) pairs.unshift([value, value]);
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {pairs.map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox({ children, ...rest }: InputProps & { children: ComponentChildren }) {
  return (
    <label class="checkbox">
      <input {...({ ...rest, type: "checkbox" } as InputProps)} />
      {children}
    </label>
  );
}

export function SearchBox({ label, value, onChange }: { label: string; value: string; onChange(text: string): void }) {
  return (
    <div class="search">
      <Icon of={Search} />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

/** An input that reports its text when the user leaves it or presses Enter. Until then, no render disturbs it. */
export function CommittedInput({
  text,
  onCommit,
  ...rest
}: InputProps & { text: string; onCommit(text: string): void }) {
  const [draft, setDraft] = useState<string>();
  return (
    <Input
      {...rest}
      value={draft ?? text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        onCommit(event.currentTarget.value.trim());
        setDraft(undefined);
      }}
    />
  );
}

/** What an input with `list={id}` offers. */
export function Suggestions({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

export function CommittedField({ label, ...rest }: ComponentProps<typeof CommittedInput> & { label: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <CommittedInput id={id} {...rest} />
    </div>
  );
}
