import { useEffect, useState } from "preact/hooks";
import { asFailure, get, signInExpired } from "./client";
import type { Failure } from "./types";

export interface Loading<T> {
  /** The latest answer. It stays while the next is on its way, so that nothing flickers. */
  value?: T;
  failure?: Failure;
  reload(): void;
}

interface Options {
  /** Asks again whenever this changes. */
  version?: unknown;
  /** Asks again so many milliseconds after each answer, while the page can be seen. */
  every?: number;
}

/** The answer to a GET of `path`, or nothing while that is null. */
export function useGet<T>(path: string | null, { version, every }: Options = {}): Loading<T> {
  const [state, setState] = useState<{ value?: T; failure?: Failure }>({});
  const [attempt, setAttempt] = useState(0);
  const paused = signInExpired.value;
  useEffect(() => {
    if (path === null || paused) return;
    const abort = new AbortController();
    let timer: number | undefined;
    const later = () => {
      timer = window.setTimeout(() => (document.hidden ? later() : ask()), every);
    };
    const ask = async () => {
      const next = await get<T>(path, undefined, abort.signal).then(
        (value) => ({ value }),
        (error) => ({ failure: asFailure(error) }),
      );
      if (abort.signal.aborted) return;
      setState(next);
      if (every) later();
    };
    ask();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [path, version, every, attempt, paused]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

/** Runs what a button or form does, and keeps whether it is under way and how it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  async function attempt(action: () => unknown) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, failure: asFailure(error) });
    }
  }
  return { ...state, attempt };
}

/** `value`, once it has stopped changing for a moment. */
export function useSettled<T>(value: T, millis = 150): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), millis);
    return () => clearTimeout(timer);
  }, [value, millis]);
  return settled;
}
