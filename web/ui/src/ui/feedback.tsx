import { Ban, Check, CircleAlert, CircleHelp, Clock, type IconNode, LoaderCircle, Minus } from "lucide";
import type { ComponentChildren } from "preact";
import type { Loading } from "../api/hooks";
import type { Failure, State } from "../api/types";
import { capitalized } from "../format";
import { Button } from "./Button";
import { Icon } from "./Icon";

export function Alert({ failure, children }: { failure: Failure; children?: ComponentChildren }) {
  return (
    <div class="alert" role="alert">
      <Icon of={CircleAlert} />
      <div class="grow">
        <p class="message">{failure.message}</p>
        {failure.hint && <p class="hint">{failure.hint}</p>}
      </div>
      {children}
    </div>
  );
}

export function Empty({ icon, title, children }: { icon: IconNode; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon of={icon} />
      <p class="title break">{title}</p>
      {children}
    </div>
  );
}

/** Appears only after a moment, so that a quick answer does not make it flash. */
export function Spinner() {
  return (
    <div class="spinner" role="status" aria-label="Loading">
      <Icon of={LoaderCircle} />
    </div>
  );
}

/** Shows what was loaded, or the wait for it, or why it failed. */
export function Loaded<T>({ from, children }: { from: Loading<T>; children(value: T): ComponentChildren }) {
  if (from.failure) {
    return (
      <Alert failure={from.failure}>
        <Button onClick={from.reload}>Try again</Button>
      </Alert>
    );
  }
  return from.value === undefined ? <Spinner /> : children(from.value);
}

const STATE_ICONS: Record<State, IconNode> = {
  waiting: Clock,
  running: LoaderCircle,
  succeeded: Check,
  failed: CircleAlert,
  cancelled: Ban,
  skipped: Minus,
  lost: CircleHelp,
};

export function StateMark({ state, bare }: { state: State; bare?: boolean }) {
  return (
    <span class={`state ${state}`} title={capitalized(state)}>
      <Icon of={STATE_ICONS[state]} />
      <span class={bare ? "unseen" : "wide-only"}>{capitalized(state)}</span>
    </span>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
